"""The 2×2×2 and 3×3×3 cubes."""
