package bpmn

// AlwaysDrains lets tests hold what the graph is taken to prove against the search.
func (s *Space) AlwaysDrains() bool { return s.drains() }
