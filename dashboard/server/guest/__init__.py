"""Without --classroom, the page of a browser that has not signed in."""
