"""Who may reach what on the server, and at which address."""
