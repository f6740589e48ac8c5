"""Marks, controls and sentences that several views share. No view is here."""
