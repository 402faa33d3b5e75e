"""From files to dated, mended documents, and each year's statistics."""
