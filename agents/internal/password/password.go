// Package password reads a probe's password from a file or a variable, and keeps it out of the log.
package password

import (
	"errors"
	"os"
	"strings"

	"highwater.dev/agent/internal/config"
	"highwater.dev/agent/internal/textfile"
)

// ErrFile does not name the file, in case the name is the password itself.
var ErrFile = errors.New("the password file cannot be read")

// Source is the two keys of a config entry that say where its password is.
type Source struct {
	File string `yaml:"passwordFile"`
	Env  string `yaml:"passwordEnv"`
}

// Check refuses a source that cannot be read now.
func (p Source) Check(fail config.Fault) error {
	switch {
	case p.File != "" && p.Env != "":
		return fail([]any{"passwordEnv"}, "give passwordFile or passwordEnv, not both")
	case p.Env != "" && os.Getenv(p.Env) == "":
		// The value is not repeated, in case it is the password itself.
		return fail([]any{"passwordEnv"}, "the variable that passwordEnv names is not set")
	}
	if _, err := p.Read(); err != nil {
		return fail([]any{"passwordFile"}, "%v", err)
	}
	return nil
}

// Read is called for each connection, so that a rotated password is picked up.
func (p Source) Read() (string, error) {
	if p.File == "" {
		return os.Getenv(p.Env), nil
	}
	text, err := textfile.Read(p.File)
	if err != nil {
		return "", ErrFile
	}
	return strings.TrimRight(string(text), "\n"), nil
}

// Redact words an error for the log. A proxy's refusal can repeat the password that it was given.
func (p Source) Redact(err error) string {
	if password, _ := p.Read(); password != "" {
		return strings.ReplaceAll(err.Error(), password, "***")
	}
	return err.Error()
}
