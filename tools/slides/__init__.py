"""Offline reveal.js decks, made from the built lessons."""
