package pgbackrest

import (
	"encoding/json"
	"errors"
	"slices"
)

// Status codes of a repository that can be read.
const (
	statusOK       = 0
	statusNoBackup = 2
)

// stanza is one entry of `pgbackrest info --output=json`.
type stanza struct {
	Name string `json:"name"`
	Repo []struct {
		Key    int `json:"key"`
		Status struct {
			Code *int `json:"code"`
		} `json:"status"`
	} `json:"repo"`
	DB      []database `json:"db"`
	Archive []archive  `json:"archive"`
	Backup  []backup   `json:"backup"`
}

// generation numbers the databases that a repository has held. An upgrade starts a new one.
type generation struct {
	ID      int `json:"id"`
	RepoKey int `json:"repo-key"`
}

type database struct {
	generation
	// SystemID has 64 bits, which a float would round.
	SystemID json.Number `json:"system-id"`
}

type archive struct {
	Database generation `json:"database"`
	ID       string     `json:"id"`
	Min      string     `json:"min"`
	Max      string     `json:"max"`
}

type backup struct {
	Database  generation `json:"database"`
	Label     string     `json:"label"`
	Type      string     `json:"type"`
	Prior     string     `json:"prior"`
	Reference []string   `json:"reference"`
	// Error means page checksum errors.
	Error     bool                         `json:"error"`
	Timestamp struct{ Start, Stop int64 }  `json:"timestamp"`
	Archive   struct{ Start, Stop string } `json:"archive"`
	LSN       struct{ Stop string }        `json:"lsn"`
}

func parseInfo(text []byte, name string) (stanza, error) {
	var stanzas []stanza
	if json.Unmarshal(text, &stanzas) != nil {
		return stanza{}, errors.New("the output is not that of info --output=json")
	}
	i := slices.IndexFunc(stanzas, func(s stanza) bool { return s.Name == name })
	switch {
	case i < 0:
		return stanza{}, errors.New("the output has no stanza " + name)
	case len(stanzas[i].Repo) == 0:
		return stanza{}, errors.New("the output names no repository: pgBackRest 2.33 or later is needed")
	}
	return stanzas[i], nil
}

// current is the newest database in a repository, and its archive.
func (s stanza) current(key int) (newest database, log archive) {
	for _, db := range s.DB {
		if db.RepoKey == key && db.ID > newest.ID {
			newest = db
		}
	}
	if i := slices.IndexFunc(s.Archive, func(a archive) bool { return a.Database == newest.generation }); i >= 0 {
		log = s.Archive[i]
	}
	return newest, log
}
