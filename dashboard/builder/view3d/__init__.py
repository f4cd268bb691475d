"""The 3D view: PyVista meshes, drawn in the browser with vtk.js."""
