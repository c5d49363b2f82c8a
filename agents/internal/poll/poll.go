// Package poll asks running systems at an interval, each apart from the rest, so that a hung one delays no other.
package poll

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

const longestAsk = 10 * time.Second

// ErrUnasked is a target's state until its first answer.
var ErrUnasked = errors.New("it has not answered yet")

// Answer is the last that a target gave. Value is kept while Err is set, but proves nothing then.
type Answer[T any] struct {
	Value T
	// AskedAt is when the question that gave Value was put, so Value is at least that fresh.
	AskedAt time.Time
	Err     error
}

// Group polls a changing set of targets.
type Group[K comparable, T any] struct {
	every time.Duration
	ask   func(context.Context, K) (T, error)

	mutex   sync.Mutex
	targets map[K]*target[T]
	changed chan struct{}
}

type target[T any] struct {
	answer   Answer[T]
	answered chan struct{}
	stop     context.CancelFunc
}

// NewGroup asks nothing until Run. ask must end when its context does.
func NewGroup[K comparable, T any](every time.Duration, ask func(context.Context, K) (T, error)) *Group[K, T] {
	return &Group[K, T]{every: every, ask: ask, targets: map[K]*target[T]{}, changed: make(chan struct{}, 1)}
}

// Want sets the targets, and waits until each has answered or failed once, or until ctx is done.
func (g *Group[K, T]) Want(ctx context.Context, keys ...K) {
	g.mutex.Lock()
	wanted := map[K]*target[T]{}
	for _, key := range keys {
		if wanted[key] = g.targets[key]; wanted[key] == nil {
			wanted[key] = &target[T]{answer: Answer[T]{Err: ErrUnasked}, answered: make(chan struct{})}
		}
	}
	for key, t := range g.targets {
		if wanted[key] == nil && t.stop != nil {
			t.stop()
		}
	}
	g.targets = wanted
	g.mutex.Unlock()
	select {
	case g.changed <- struct{}{}:
	default:
	}
	for _, t := range wanted {
		select {
		case <-t.answered:
		case <-ctx.Done():
		}
	}
}

// Run polls until ctx is done.
func (g *Group[K, T]) Run(ctx context.Context) {
	var running sync.WaitGroup
	defer running.Wait()
	for {
		select {
		case <-ctx.Done():
			return
		case <-g.changed:
		}
		g.mutex.Lock()
		for key, t := range g.targets {
			if t.stop == nil {
				own, stop := context.WithCancel(ctx)
				t.stop = stop
				running.Go(func() { g.follow(own, key, t) })
			}
		}
		g.mutex.Unlock()
	}
}

func (g *Group[K, T]) timeout() time.Duration { return min(max(g.every, 3*time.Second), longestAsk) }

func (g *Group[K, T]) follow(ctx context.Context, key K, t *target[T]) {
	ticker := time.NewTicker(g.every)
	defer ticker.Stop()
	for first := true; ctx.Err() == nil; first = false {
		// The wall clock, because the monotonic one stops while a laptop sleeps.
		asked := time.Now().Round(0)
		value, err := g.askOnce(ctx, key)
		g.mutex.Lock()
		if t.answer.Err = err; err == nil {
			t.answer.Value, t.answer.AskedAt = value, asked
		}
		g.mutex.Unlock()
		if first {
			close(t.answered)
		}
		select {
		case <-ctx.Done():
		case <-ticker.C:
		}
	}
}

func (g *Group[K, T]) askOnce(ctx context.Context, key K) (value T, err error) {
	ctx, cancel := context.WithTimeout(ctx, g.timeout())
	defer cancel()
	defer func() {
		// A library that chokes on nonsense must not take the agent with it. Its words may quote a secret.
		if recover() != nil {
			err = errors.New("its answer could not be read: check that the address is that of the right service")
		} else if err != nil && ctx.Err() != nil {
			err = fmt.Errorf("it gave no answer within %s: check that it is up, and that the agent may reach it", g.timeout())
		}
	}()
	return g.ask(ctx, key)
}

// Latest never waits. An answer that should have been renewed by now is an error.
func (g *Group[K, T]) Latest(key K) Answer[T] {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	t := g.targets[key]
	if t == nil {
		return Answer[T]{Err: ErrUnasked}
	}
	answer := t.answer
	if answer.Err == nil && time.Since(answer.AskedAt) > g.every+2*g.timeout() {
		answer.Err = errors.New("it has stopped answering: check that it is up")
	}
	return answer
}
