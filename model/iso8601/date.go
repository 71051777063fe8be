package iso8601

import (
	"fmt"
	"strings"
	"time"
)

// Epoch is where a virtual clock starts when a log gives no time.
func Epoch() time.Time { return time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC) }

// ParseDate reads a date, or a date and time, and returns it in UTC. A time with no offset is taken as UTC.
// A zone name after the offset, as in 2030-01-02T08:00:00+01:00[Europe/Berlin], adds nothing and is skipped.
func ParseDate(text string) (time.Time, error) {
	stamp := text
	if before, zone, found := strings.Cut(text, "["); found && strings.HasSuffix(zone, "]") {
		stamp = before
	}
	for _, layout := range [...]string{"2006-01-02T15:04:05", "2006-01-02T15:04", "20060102T150405", "2006-01-02"} {
		for _, offset := range [...]string{"Z07:00", "", "Z0700", "Z07"} {
			if t, err := time.Parse(layout+offset, stamp); err == nil {
				return t.UTC(), nil
			}
		}
	}
	return time.Time{}, fmt.Errorf("%.60q is not an ISO 8601 date such as 2030-01-31T08:00:00Z", text)
}
