"""What whoever runs the server can see and do."""
