package rules

// ParseSeverity reads the name of a severity.
func ParseSeverity(name string) (Severity, bool) {
	for s := Off; s <= Error; s++ {
		if s.String() == name {
			return s, true
		}
	}
	return Off, false
}

// MarshalText writes the severity by its name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// ParsePreset reads the name of a preset.
func ParsePreset(name string) (Preset, bool) {
	for p := Recommended; p <= All; p++ {
		if p.String() == name {
			return p, true
		}
	}
	return Recommended, false
}
