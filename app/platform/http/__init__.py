"""Requests, answers and sockets, whatever they are for."""
