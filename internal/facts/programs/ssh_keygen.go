package programs

import (
	"cmp"
	"strings"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/sdk/options"
)

const keygenOptions options.Grammar = `a= b= C= D= E= f= F= I= m= M= n= N= O= P= r= R= s= t= V= w= Y= z= Z=
	A B c e H i k K l L p Q y`

// keygenOtherJobs are the options with which ssh-keygen does something else than make a key.
const keygenOtherJobs optionNames = "A B c D e F H i k K l L M p Q r R s y Y"

// replaceKey records the key that ssh-keygen makes over another. It asks first, so that
// takes an input which may say yes. Without -f, it asks for the file before that.
func replaceKey(p *effect.Process, args options.Parsed) {
	answers := p.Scope.Stdin.Text
	file, isNamed := args.Last("f")
	if !isNamed {
		kind, _ := args.Last("t")
		usual := p.Ambient().Home() + "/.ssh/id_" + strings.ReplaceAll(cmp.Or(kind, "ed25519"), "-", "_")
		file, answers, _ = strings.Cut(answers, "\n")
		file = cmp.Or(file, usual)
	}
	mayAgree := strings.HasPrefix(answers, "y") || mark.StartsUnknown(answers)
	if mayAgree && p.Exists(p.Abs(file)) {
		p.Overwrite(file)
	}
}
