"""Reading a deal in a typed line of French or English."""
