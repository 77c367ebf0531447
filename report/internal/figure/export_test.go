package figure

// WithoutKeys lets a test tell the marks of the panels from those of the legends.
func (f Figure) WithoutKeys() Figure {
	f.keys = nil
	return f
}
