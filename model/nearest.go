package model

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// longestTypo is the length in bytes of the longest name that is compared letter by letter, which costs its square.
const longestTypo = 100

// Nearest returns the known name that a misspelt one most likely means, or "" if none is close.
// Letter case is ignored, and of two equally near names the first wins.
func Nearest(name string, known []string) string {
	name = strings.ToLower(name)
	best, bound := "", max(min(2, len(name)/2), len(name)/3)+1
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		if lower == name {
			return candidate
		}
		if len(name) > longestTypo || max(len(name)-len(lower), len(lower)-len(name)) >= bound {
			continue
		}
		if distance := levenshtein.ComputeDistance(name, lower); distance < bound {
			best, bound = candidate, distance
		}
	}
	return best
}

// Suggestion is the help for a misspelt name: it offers the nearest known one, or else gives the fallback.
func Suggestion(name string, known []string, fallback string) string {
	if nearest := Nearest(name, known); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return fallback
}
