package programs

import (
	"github.com/hookhost/hookhost/sdk/options"
)

const copyOptions options.Grammar = `t,target-directory= T,no-target-directory S,suffix= n,no-clobber f,force
	i,interactive v,verbose `

const removeOptions options.Grammar = "r,R,recursive"

// writers are the programs that mostly change files.
func writers() []program {
	return []program{
		{names: "tee", options: "a,append", does: tees{}, prints: wholeInput},
		{names: "sponge", options: "a,append", does: tees{}},
		{names: "truncate", options: "s,size= r,reference=", does: actionFunc(wipes)},
		{names: "fallocate", options: "l,length= o,offset=", does: edits{}},
		{names: "shred", options: "n,iterations= s,size=", does: actionFunc(wipes)},
		{names: "ed red ex vi vim nvim nano emacs", options: "c= u= p= S= cmd= R", idle: "R", does: edits{}},
		{names: "dos2unix unix2dos", options: "i,info?", idle: "info", does: edits{}},
		{names: "sd", options: "p,preview f,flags= n,max-replacements=", idle: "preview", does: edits{skip: 2}},
		{names: "mkfifo", options: "m,mode=", does: edits{}},
		{names: "touch", options: "d,date= r,reference= t=", does: actionFunc(touch), prints: nothing},
		{names: "mkdir", options: "m,mode=", does: actionFunc(makeDirs), prints: nothing},

		{names: "rm grm", options: removeOptions, does: removes{recursive: "recursive"}, prints: nothing},
		{names: "rimraf del-cli trash trash-put", does: removes{alwaysRecursive: true}},
		{names: "rmdir unlink", does: removes{}},
		{
			names:   "chmod chown chgrp chattr setfacl",
			options: "R,recursive reference=",
			does:    actionFunc(setModes),
			prints:  nothing,
		},

		{
			names:   "cp gcp",
			options: copyOptions + "r,R,recursive a,archive s,symbolic-link l,link",
			does:    actionFunc(copyFiles),
			prints:  nothing,
		},
		{names: "install", options: copyOptions + "m,mode= o,owner= g,group= d,directory", does: actionFunc(install)},
		{names: "mv gmv", options: copyOptions, does: actionFunc(moveFiles), prints: nothing},
		{
			names:   "ln",
			options: "t,target-directory= S,suffix= s,symbolic n,T,no-target-directory r,relative",
			does:    actionFunc(linkFiles),
			prints:  nothing,
		},

		{names: "cc c++ gcc g++ clang clang++", options: "o= E I= L= l= D= W? f? O? m? s? x=", does: actionFunc(compile)},
		{names: "virtualenv", options: environmentOptions, does: actionFunc(clearEnvironments)},
		{names: "dd", does: dumps{}},
		{names: "ssh-keygen", options: keygenOptions, idle: keygenOtherJobs, does: actionFunc(replaceKey)},
		{
			names:   "patch",
			options: "p,strip= i,input= o,output= d,directory= F,fuzz= B= z= r= dry-run",
			idle:    "dry-run",
			reads:   "input",
			writes:  "output",
			does:    actionFunc(patchFiles),
		},
		{names: "apply_patch applypatch", does: actionFunc(applyAgentPatch)},
	}
}
