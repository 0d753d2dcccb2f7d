"""Pattern databases, which tiles and cubes share."""
