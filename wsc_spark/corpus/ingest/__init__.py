"""Archive files to dated documents."""
