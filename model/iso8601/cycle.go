package iso8601

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	cron "github.com/netresearch/go-cron"
)

// Endless is the [Cycle.Repetitions] of a cycle that gives no count.
const Endless = -1

// Cycle is a repeating interval.
type Cycle struct {
	Repetitions int           // or Endless
	Start, End  time.Time     // zero unless the text gives them
	Period      time.Duration // above zero
}

// ErrZeroPeriod is the error of a cycle that takes no time.
var ErrZeroPeriod = errors.New("its period must be longer than zero")

// ParseCycle reads R3/PT10S, R/PT1H, R/<start>/P1D, R/P1D/<end> and R/<start>/P1D/<end>.
// A period of zero is an error, as such a timer would fire without end at one instant.
func ParseCycle(text string) (Cycle, error) {
	cycle, err := parseCycle(text)
	if err != nil {
		return Cycle{}, fmt.Errorf("%.60q is not an ISO 8601 cycle such as R3/PT10M: %w", text, err)
	}
	return cycle, nil
}

func parseCycle(text string) (cycle Cycle, err error) {
	head, rest, _ := strings.Cut(text, "/")
	count, ok := strings.CutPrefix(head, "R")
	if !ok {
		return cycle, errors.New("it must start with R")
	}
	cycle.Repetitions = Endless
	if count != "" && count != "-1" {
		n, err := strconv.ParseUint(count, 10, 31)
		if err != nil {
			return cycle, errors.New("the count after R must be a whole number below 2147483648")
		}
		cycle.Repetitions = int(n)
	}
	if start, after, found := strings.Cut(rest, "/P"); found {
		if cycle.Start, err = ParseDate(start); err != nil {
			return cycle, err
		}
		rest = "P" + after
	}
	period, end, hasEnd := strings.Cut(rest, "/")
	if cycle.Period, err = parseDuration(period); err != nil {
		return cycle, fmt.Errorf("its period is wrong: %w", err)
	}
	if cycle.Period == 0 {
		return cycle, ErrZeroPeriod
	}
	if hasEnd {
		cycle.End, err = ParseDate(end)
	}
	return cycle, err
}

// IsCron reports whether text is a cron schedule of five to seven fields, or a macro such as @daily.
// Some engines take one in place of a cycle.
func IsCron(text string) bool {
	fields := cron.SecondOptional | cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow
	for _, options := range [...]cron.ParseOption{fields, fields&^cron.SecondOptional | cron.Second | cron.Year} {
		parser, err := cron.TryNewParser(options | cron.Descriptor | cron.Extended)
		if err != nil {
			continue
		}
		if _, err := parser.Parse(text); err == nil {
			return true
		}
	}
	return false
}
