// Package eventlog reads and writes event logs and scenarios, as docs/event-logs.md describes them.
package eventlog
