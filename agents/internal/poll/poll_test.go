package poll

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestAHungOrChokingTargetSpoilsOnlyItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		asks := 0
		group := NewGroup(time.Second, func(ctx context.Context, key string) (int, error) {
			switch key {
			case "hung":
				<-ctx.Done()
				return 0, ctx.Err()
			case "nonsense":
				panic("hunter2")
			}
			asks++
			return asks, nil
		})
		go group.Run(t.Context())
		group.Want(t.Context(), "hung", "nonsense", "sound")
		time.Sleep(time.Second / 2)
		if got := group.Latest("sound"); got.Err != nil || got.Value != 4 {
			t.Errorf("sound: %+v", got)
		}
		for key, reason := range map[string]string{"hung": "no answer within 3s", "nonsense": "could not be read", "other": "not answered"} {
			if err := group.Latest(key).Err; err == nil || !strings.Contains(err.Error(), reason) {
				t.Errorf("%s: %v", key, err)
			}
		}
		group.Want(t.Context())
		time.Sleep(time.Minute)
		if got := group.Latest("sound"); got.Err == nil {
			t.Errorf("a dropped target still answers: %+v", got)
		}
	})
}
