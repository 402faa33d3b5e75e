"""Join words divided at line ends, and repair OCR. Every change is an edit that can be undone."""
