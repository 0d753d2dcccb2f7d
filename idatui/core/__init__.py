"""Problems, steps and expansion rules: what every other package builds on."""
