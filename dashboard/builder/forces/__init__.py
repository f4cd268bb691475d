"""Force arrows on the board, the free-body diagram, and the forces in the charts."""
