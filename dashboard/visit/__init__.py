"""What the state of one open page has in common: who is there, their slow work, and what they are told."""
