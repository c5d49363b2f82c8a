package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

const (
	stopPatience   = 10 * time.Second
	errorTailBytes = 600
)

var errInterrupted = errors.New("interrupted")

// Require fails before anything is created if a tool is missing.
func Require(program string) error {
	if _, err := exec.LookPath(program); err != nil {
		return fmt.Errorf("%s is not on PATH: install it, or use the image of agents/Dockerfile", program)
	}
	return nil
}

type tool struct {
	program string
	args    []string
	env     []string
	// echo gets the output as it comes.
	echo io.Writer
}

// run returns stdout and stderr together, as a terminal would show them.
func (t tool) run(ctx context.Context) (string, error) {
	var output bytes.Buffer
	command := exec.CommandContext(ctx, t.program, t.args...)
	inherited := slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "HIGHWATER_") })
	command.Env = slices.Concat(inherited, []string{"LC_ALL=C"}, t.env)
	command.Stdout = &output
	if t.echo != nil {
		command.Stdout = io.MultiWriter(&output, t.echo)
	}
	command.Stderr, command.WaitDelay = command.Stdout, stopPatience
	stopWithChildren(command)
	err := command.Run()
	// fio answers a signal with a report of the part that it ran, which must not pass for a whole.
	if ctx.Err() != nil {
		return "", errInterrupted
	} else if err != nil {
		tail := output.Bytes()[max(0, output.Len()-errorTailBytes):]
		return "", fmt.Errorf("%s failed (%w): %s", t.program, err, bytes.TrimSpace(tail))
	}
	return output.String(), nil
}

func wholeSeconds(d time.Duration) int { return int(max(d.Round(time.Second), time.Second).Seconds()) }
