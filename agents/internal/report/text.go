package report

import (
	"fmt"
	"strings"
)

// The server's limits on text.
const (
	MaxNameBytes    = 253
	MaxIDBytes      = 512
	MaxMessageBytes = 1000
	MaxErrorBytes   = 2000
	MaxValueBytes   = 4096
)

// Clip makes text fit a limit, and removes what the server cannot store.
func Clip(text string, limit int) string {
	text = strings.ReplaceAll(text, "\x00", "")
	if len(text) > limit {
		return strings.ToValidUTF8(text[:limit-len("…")], "") + "…"
	}
	return text
}

// Findingf words a finding.
func Findingf(severity, code, format string, args ...any) Finding {
	return Finding{Code: code, Severity: severity, Message: Clip(fmt.Sprintf(format, args...), MaxMessageBytes)}
}
