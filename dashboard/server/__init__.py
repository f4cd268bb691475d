"""The web server: who may reach what, and what each page is made of."""
