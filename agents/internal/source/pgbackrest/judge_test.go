package pgbackrest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const (
	size = 16 << 20
	// A float would take the next number for the same.
	systemID = "7723176661508725001"
	full     = "20260301-010000F"
	incr     = full + "_20260301-020000I"
)

func name(timeline, number int) string {
	return fmt.Sprintf("%08X%08X%08X", timeline, number/256, number%256)
}

func files(timeline int, numbers ...int) (text string) {
	for _, n := range numbers {
		text += fmt.Sprintf("16-2/%s/%s-%s.gz\r\n", name(timeline, n)[:16], name(timeline, n), strings.Repeat("a", 40))
	}
	return text
}

// backupIn starts at 1000 seconds for each segment before it.
func backupIn(number int, label, more string) string {
	return fmt.Sprintf(`{"database":{"id":2,"repo-key":1},"label":%q,"type":"full","timestamp":{"start":%d000,"stop":%[2]d060},
		"archive":{"start":%q,"stop":%[3]q},"lsn":{"stop":"%X/%X"}%s}`, label, number, name(1, number), number/256, number%256*size+256, more)
}

func infoOf(newest string, backups ...string) string {
	return fmt.Sprintf(`[{"name":"db","repo":[{"key":1,"status":{"code":0}},{"key":2,"status":{"code":99}}],
		"db":[{"id":1,"repo-key":1,"system-id":5},{"id":2,"repo-key":1,"system-id":%s}],
		"archive":[{"database":{"id":2,"repo-key":1},"id":"16-2","min":%q,"max":%q}],"backup":[%s]}]`,
		systemID, name(1, 1), newest, strings.Join(backups, ","))
}

func TestJudge(t *testing.T) {
	base, onFull := backupIn(2, full, ""), `,"type":"incr","prior":"`+full+`"`
	later, promoted := backupIn(5, "20260302-010000F", ""), "16-2/00000002.history\n"
	const forkIn4 = "1\t0/4000100\tno recovery target specified\n"
	for title, c := range map[string]struct {
		newest, listing, history, system string
		backups                          []string
		timeline                         uint32
		// The log ends before segment end, and is unbroken since the backup in segment since.
		end, since, usable int
		finding            string
	}{
		"unbroken":               {newest: name(1, 5), listing: files(1, 1, 2, 3, 4, 5), backups: []string{base, backupIn(4, incr, onFull)}, end: 6, since: 2, usable: 2},
		"into the next folder":   {newest: name(1, 256), listing: files(1, 255, 256), backups: []string{backupIn(255, full, "")}, end: 257, since: 255, usable: 1},
		"a gap":                  {newest: name(1, 6), listing: files(1, 2, 3, 5, 6), backups: []string{base}, end: 4, since: 2, usable: 1, finding: "archive-gap"},
		"a backup after the gap": {newest: name(1, 6), listing: files(1, 2, 3, 5, 6), backups: []string{base, later}, end: 7, since: 5, usable: 2},
		"files that are no segment": {
			newest: name(1, 4), backups: []string{base}, end: 3, since: 2, usable: 1, finding: "archive-gap",
			listing: files(1, 2, 4) + strings.Replace(files(1, 3), ".gz", ".gz.pgbackrest.tmp", 1) +
				strings.Replace(files(1, 3), "-a", ".partial-a", 1) + strings.Replace(files(1, 3), "16-2", "15-1", 1),
		},
		"no listing":          {newest: name(1, 6), backups: []string{base}, usable: 1, finding: "archive-unlisted"},
		"no backup":           {newest: name(1, 2), listing: files(1, 2), finding: "no-backup"},
		"an earlier database": {newest: name(1, 2), listing: files(1, 2), backups: []string{backupIn(2, full, `,"database":{"id":1}`)}, finding: "no-backup"},
		"another system":      {newest: name(1, 2), listing: files(1, 2), backups: []string{base}, system: "7723176661508725002", finding: "other-database"},
		"page errors":         {newest: name(1, 3), listing: files(1, 2, 3), backups: []string{backupIn(2, full, `,"error":true`), backupIn(3, incr, onFull)}, finding: "page-errors"},
		"a missing link":      {newest: name(1, 3), listing: files(1, 3), backups: []string{backupIn(3, incr, onFull)}, finding: "chain-broken"},
		"its own WAL dropped": {newest: name(1, 3), listing: files(1, 1, 3), backups: []string{base}, finding: "backup-lacks-log"},
		"an unknown type":     {newest: name(1, 2), listing: files(1, 2), backups: []string{backupIn(2, full, `,"type":"block"`)}, finding: "backup-unreadable"},
		"a promotion": {
			newest: name(2, 5), listing: files(1, 2, 3) + promoted + files(2, 4, 5), history: forkIn4, timeline: 2, backups: []string{base}, end: 6, since: 2, usable: 1,
		},
		"the old branch fills no gap, and its backup is no base": {
			newest: name(2, 6), listing: files(1, 2, 3, 4, 5) + promoted + files(2, 5, 6), history: forkIn4, timeline: 2,
			backups: []string{base, later}, end: 4, since: 2, usable: 2, finding: "archive-gap",
		},
		"a promotion with no history": {
			newest: name(2, 5), listing: files(1, 2, 3) + promoted + files(2, 4, 5), timeline: 2, backups: []string{base}, usable: 1, finding: "other-timeline",
		},
	} {
		t.Run(title, func(t *testing.T) {
			parsed, err := parseInfo([]byte(infoOf(c.newest, c.backups...)), "db")
			if err != nil {
				t.Fatal(err)
			}
			reading := &Reading{stanza: parsed, listings: map[int]*listing{}}
			if c.listing != "" {
				reading.listings[1] = parseListing(c.listing, "16-2")
				reading.listings[1].forks = parseHistory(c.history)
			}
			if c.system == "" {
				c.system = systemID
			}
			repos := reading.Judge(Primary{SystemID: c.system, Timeline: max(1, c.timeline), SegmentBytes: size})
			got, usable := repos[0], 0
			for _, b := range got.Backups {
				if !b.Partial {
					usable++
				}
				if b.ID == "repo1/"+incr && !slices.Equal(b.Needs, []string{"repo1/" + full}) {
					t.Errorf("the increment needs %v", b.Needs)
				}
			}
			if got.End != uint64(c.end)*size || usable != c.usable || c.end > 0 && got.UnbrokenSince.Unix() != int64(c.since)*1000 {
				t.Errorf("ends before segment %d, unbroken since %d, with %d usable backups", got.End/size, got.UnbrokenSince.Unix(), usable)
			}
			if (c.finding == "") != (got.Findings == nil) || c.finding != "" && got.Findings[0].Code != "pgbackrest-"+c.finding {
				t.Errorf("findings are %v, want %q", got.Findings, c.finding)
			}
			if other := repos[1]; other.End != 0 || other.Backups != nil || other.Findings[0].Code != "pgbackrest-unavailable" {
				t.Errorf("the repository that cannot be read gave %+v", other)
			}
		})
	}
}
