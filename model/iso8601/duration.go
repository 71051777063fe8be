// Package iso8601 reads the durations, dates and cycles that define timers and SLAs.
// It is strict: text that an engine would refuse is an error that says what is wrong.
package iso8601

import (
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"time"
)

// A virtual clock has no calendar, so months and years have fixed lengths.
const (
	day   = 24 * time.Hour
	week  = 7 * day
	month = 30 * day
	year  = 365 * day
)

// maxDigits keeps a hostile number from costing more than a real one.
const maxDigits = 40

// ParseDuration reads a duration such as P1DT12H or PT0.5S. A month is 30 days and a year 365.
func ParseDuration(text string) (time.Duration, error) {
	d, err := parseDuration(text)
	if err != nil {
		return 0, fmt.Errorf("%.60q is not an ISO 8601 duration such as PT30M or P2DT4H: %w", text, err)
	}
	return d, nil
}

func parseDuration(text string) (time.Duration, error) {
	rest, ok := strings.CutPrefix(text, "P")
	if !ok {
		return 0, errors.New("it must start with P")
	}
	date, clock, hasClock := strings.Cut(rest, "T")
	switch {
	case rest == "" || hasClock && clock == "":
		return 0, errors.New("a number and a unit are missing at the end")
	case strings.ContainsAny(date, "HS"):
		return 0, errors.New("hours, minutes and seconds must come after a T")
	case strings.ContainsAny(clock, "YWD"):
		return 0, errors.New("years, weeks and days must come before the T")
	}
	var total sum
	if err := total.add(date, "YMWD", []time.Duration{year, month, week, day}); err != nil {
		return 0, err
	}
	if err := total.add(clock, "HMS", []time.Duration{time.Hour, time.Minute, time.Second}); err != nil {
		return 0, err
	}
	if !total.nanoseconds.IsInt64() {
		return 0, errors.New("it is longer than the limit of 292 years")
	}
	return time.Duration(total.nanoseconds.Int64()), nil
}

// sum adds up the parts of a duration exactly, so that overflow is seen and fractions do not drift.
type sum struct {
	nanoseconds big.Int
	fractional  bool
}

func (s *sum) add(text, units string, lengths []time.Duration) error {
	for text != "" {
		end := strings.IndexFunc(text, func(r rune) bool { return !strings.ContainsRune("0123456789.,", r) })
		if end < 0 {
			return errors.New("the last number has no unit")
		}
		unit := strings.IndexByte(units, text[end])
		whole, fraction, hasFraction := strings.Cut(strings.ReplaceAll(text[:end], ",", "."), ".")
		switch {
		case unit < 0:
			return errors.New("the units are Y, M, W, D and after T H, M, S, in capitals, in that order and each once")
		case whole == "" || hasFraction && (fraction == "" || strings.Contains(fraction, ".")):
			return fmt.Errorf("%c needs a number before it", text[end])
		case end > maxDigits:
			return errors.New("a number has too many digits")
		case s.fractional:
			return errors.New("only the last number may have a fraction")
		}
		part, _ := new(big.Int).SetString(whole+fraction, 10)
		part.Mul(part, big.NewInt(int64(lengths[unit])))
		for range len(fraction) {
			part.Quo(part, big.NewInt(10))
		}
		s.nanoseconds.Add(&s.nanoseconds, part)
		s.fractional = hasFraction
		text, units, lengths = text[end+1:], units[unit+1:], lengths[unit+1:]
	}
	return nil
}

type part struct{ amount, symbol, word string }

// split gives the parts of a duration that are not zero, from days down to seconds.
func split(d time.Duration) []part {
	var parts []part
	add := func(amount float64, symbol, word string) {
		if amount != 0 {
			parts = append(parts, part{strconv.FormatFloat(amount, 'f', -1, 64), symbol, word})
		}
	}
	add(float64(d/day), "D", "day")
	add(float64(d%day/time.Hour), "H", "hour")
	add(float64(d%time.Hour/time.Minute), "M", "minute")
	add(float64(d%time.Minute)/float64(time.Second), "S", "second")
	return parts
}

// FormatDuration writes a duration as [ParseDuration] reads it. A negative one is written as zero.
func FormatDuration(d time.Duration) string {
	if d <= 0 {
		return "PT0S"
	}
	text := "P"
	for _, p := range split(d) {
		if p.symbol != "D" && !strings.Contains(text, "T") {
			text += "T"
		}
		text += p.amount + p.symbol
	}
	return text
}

// Phrase writes a duration for people: "2 days 4 hours".
func Phrase(d time.Duration) string {
	if d <= 0 {
		return "0 seconds"
	}
	var words []string
	for _, p := range split(d) {
		if p.amount != "1" {
			p.word += "s"
		}
		words = append(words, p.amount, p.word)
	}
	return strings.Join(words, " ")
}
