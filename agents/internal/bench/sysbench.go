package bench

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"regexp"
	"slices"

	"github.com/go-sql-driver/mysql"
)

var sysbenchTable = regexp.MustCompile(`^sbtest\d+$`)

// SysbenchOptions size the load.
type SysbenchOptions struct {
	Script       string
	Tables, Rows int
}

// Sysbench runs in a MySQL or MariaDB database that holds nothing else.
type Sysbench struct {
	Load
	SysbenchOptions
	pool *sql.DB
	// holder keeps the lock.
	holder *sql.Conn
}

// ClaimMySQL checks the database.
func ClaimMySQL(ctx context.Context, load Load, options SysbenchOptions) (*Sysbench, error) {
	if load.Address.RawQuery != "" {
		return nil, errors.New("a MySQL address takes no parameters")
	}
	s := &Sysbench{Load: load, SysbenchOptions: options}
	config := mysql.NewConfig()
	config.Net, config.Addr, config.DBName = "tcp", net.JoinHostPort(load.Address.Hostname(), s.port()), load.Address.Path[1:]
	config.User, config.Passwd = load.Address.User.Username(), load.Password
	config.Timeout, config.TLSConfig, config.Logger = connectTimeout, "preferred", &mysql.NopLogger{}
	connector, err := mysql.NewConnector(config)
	if err != nil {
		return nil, err
	}
	s.pool = sql.OpenDB(connector)
	if err := s.check(ctx); err != nil {
		s.disconnect()
		return nil, err
	}
	return s, nil
}

func (s *Sysbench) port() string { return cmp.Or(s.Address.Port(), "3306") }

func (s *Sysbench) check(ctx context.Context) (err error) {
	connecting, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	if s.holder, err = s.pool.Conn(connecting); err != nil {
		return fmt.Errorf("%s: %w", s.Name(), err)
	}
	var locked bool
	if err := s.holder.QueryRowContext(ctx, "select get_lock(left(concat('highwater_bench.', database()), 64), 0)").Scan(&locked); err != nil {
		return err
	} else if !locked {
		return s.inUse()
	}
	_, foreign, err := s.contents(ctx)
	if len(foreign) > 0 {
		return s.holdsForeign(foreign[0])
	}
	return err
}

// contents lists the marker last. Without it, even sysbench's tables are someone else's.
func (s *Sysbench) contents(ctx context.Context) (ours, foreign []string, err error) {
	rows, err := s.pool.QueryContext(ctx, `
		select table_name, coalesce(table_comment, '') from information_schema.tables where table_schema = database()
		union all select routine_name, '' from information_schema.routines where routine_schema = database()`)
	if err != nil {
		return nil, nil, err
	}
	defer rows.Close()
	marked := false
	for rows.Next() {
		var name, comment string
		switch err := rows.Scan(&name, &comment); {
		case err != nil:
			return nil, nil, err
		case name == scratchName && comment == scratchComment:
			marked = true
		case sysbenchTable.MatchString(name):
			ours = append(ours, name)
		default:
			foreign = append(foreign, name)
		}
	}
	if !marked {
		return nil, slices.Concat(foreign, ours), rows.Err()
	}
	return append(ours, scratchName), foreign, rows.Err()
}

func (s *Sysbench) drop(ctx context.Context) error {
	ours, _, err := s.contents(ctx)
	for _, table := range ours {
		if err == nil {
			_, err = s.pool.ExecContext(ctx, "drop table if exists "+table)
		}
	}
	return err
}

// Fill creates the marker and sysbench's tables.
func (s *Sysbench) Fill(ctx context.Context) error {
	err := s.drop(ctx)
	if err == nil {
		_, err = s.pool.ExecContext(ctx, fmt.Sprintf("create table %s (id int primary key) comment '%s'", scratchName, scratchComment))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", s.Name(), err)
	}
	_, err = s.sysbench(ctx, "prepare")
	return err
}

// Measure runs the script.
func (s *Sysbench) Measure(ctx context.Context) (string, error) {
	return s.sysbench(ctx, "--report-interval=1", fmt.Sprintf("--threads=%d", s.Clients),
		fmt.Sprintf("--time=%d", wholeSeconds(s.Duration)), "run")
}

func (s *Sysbench) sysbench(ctx context.Context, args ...string) (string, error) {
	host := s.Address.Hostname()
	if host == "localhost" {
		// The client would take the name to mean a socket, which may be another server's.
		host = "127.0.0.1"
	}
	shared := []string{
		s.Script, "--db-driver=mysql", "--mysql-host=" + host, "--mysql-port=" + s.port(),
		"--mysql-user=" + s.Address.User.Username(), "--mysql-db=" + s.Address.Path[1:],
		fmt.Sprintf("--tables=%d", s.Tables), fmt.Sprintf("--table-size=%d", s.Rows),
	}
	return tool{program: "sysbench", args: append(shared, args...), env: []string{"MYSQL_PWD=" + s.Password}, echo: s.Progress}.run(ctx)
}

// Release drops the tables.
func (s *Sysbench) Release() error {
	defer s.disconnect()
	return s.cleanUp(s.drop)
}

func (s *Sysbench) disconnect() {
	if s.holder != nil {
		s.holder.Close()
	}
	s.pool.Close()
}
