package pattern

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/sql"
	"github.com/hookhost/hookhost/sdk"
)

// readDialect reads the key sql. It returns nil if there is none.
func readDialect(table *sdk.Config) *sql.Dialect {
	if !table.Has("sql") {
		return nil
	}
	dialect, ok := sql.Named(table.String("sql"))
	if !ok {
		table.Reject("sql", "must be one of "+strings.Join(sql.Names(), ", "))
	}
	return &dialect
}

// Losses returns what a use's scripts would destroy. There are none unless the
// pattern has the key sql, and then it matches only if there are some.
func (p Pattern) Losses(u *Use) []sql.Loss {
	if p.dialect == nil {
		return nil
	}
	losses, isRead := u.losses[p.dialect]
	if !isRead {
		scripts := p.Scripts(u)
		losses = p.dialect.Losses(scripts, u.File)
		if u.stdin() != "" && slices.Contains(scripts, u.stdin()) {
			losses = append(losses, p.lossesPipedTo(u)...)
		}
		u.losses = map[*sql.Dialect][]sql.Loss{p.dialect: losses}
	}
	return losses
}

// lossesPipedTo reads the statements that the same client prints for this one to run,
// as in `psql -c "SELECT 'DROP TABLE ' || name FROM t" | psql`.
func (p Pattern) lossesPipedTo(u *Use) []sql.Loss {
	var losses []sql.Loss
	for _, cmd := range u.upstream() {
		if cmd.Name == u.Command.Name {
			writer := u.syntax.UseOf(u.call, cmd, u.Where)
			losses = append(losses, p.dialect.LossesOfRows(p.Scripts(writer))...)
		}
	}
	return losses
}
