"""Text as arrays of numbered forms, so that Python looks at each distinct form once and NumPy at each token."""
