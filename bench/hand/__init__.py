"""How quick the pages are on a slow line and a slow phone."""
