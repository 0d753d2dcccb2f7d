"""Full screens. None imports another; the app opens them."""
