"""Calm games beside a rude visitor, or an accident, with rate limits on."""
