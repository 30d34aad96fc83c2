"""Telling people who are away, by Web Push or e-mail, through an outbox."""
