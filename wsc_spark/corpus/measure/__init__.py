"""What the 2010 paper plots of each year's text."""
