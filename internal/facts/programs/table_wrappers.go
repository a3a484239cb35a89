package programs

import (
	"github.com/hookhost/hookhost/sdk/options"
)

const (
	sudoOptions options.Grammar = `u,user= g,group= C,close-from= D,chdir= h,host= p,prompt= R,chroot= r,role= t,type=
		T,command-timeout= U,other-user= l,list v,validate e,edit s,shell i,login V K`
	npxOptions options.Grammar = `p,package= c,call= w,workspace= prefix= registry= cache= C,dir= F,filter= cwd=
		shell-mode`
	uvOptions options.Grammar = `with= with-requirements= with-editable= p,python= directory= project= package= extra=
		group= only-group= env-file= from= index= index-url= config-file= cache-dir=`
)

// wrappers are the programs that do nothing but run another.
func wrappers() []program {
	return []program{
		{names: "command", wraps: &wrapper{options: "v V", idle: "v V"}, prints: programPath},
		{names: "builtin noglob nocorrect", wraps: &wrapper{}},
		{names: "exec", wraps: &wrapper{options: "a="}},
		{names: "env genv", wraps: &wrapper{
			options: "u,unset= C,chdir= S,split-string= a,argv0= P= i,ignore-environment",
			chdir:   "chdir",
			assigns: true,
		}, prints: variables},
		{names: "sudo doas run0", wraps: &wrapper{
			options: sudoOptions,
			idle:    "list validate edit V K",
			chdir:   "chdir",
			shell:   "shell login",
			assigns: true,
		}},
		{names: "su runuser", wraps: &wrapper{
			options:    "c,command= session-command= s,shell= g,group= G,supp-group= u,user=",
			skip:       1,
			line:       "command session-command",
			usesDashes: true,
		}},
		{names: "sg", wraps: &wrapper{options: "c=", skip: 1, line: "c", usesShell: true}},
		{names: "timeout gtimeout", wraps: &wrapper{options: "k,kill-after= s,signal=", skip: 1}},
		{names: "nice", wraps: &wrapper{options: "n,adjustment="}},
		{names: "ionice", wraps: &wrapper{options: "c,class= n,classdata= p,pid=", idle: "pid"}},
		{names: "chrt taskset", wraps: &wrapper{options: "p,pid", skip: 1, idle: "pid"}},
		{names: "stdbuf gstdbuf", wraps: &wrapper{options: "i,input= o,output= e,error="}},
		{names: "time gtime", wraps: &wrapper{options: "f,format= o,output="}},
		{names: "nohup setsid unbuffer chronic busybox shx eatmydata fakeroot", wraps: &wrapper{}},
		{names: "torsocks proxychains proxychains4 winpty sem ifne", wraps: &wrapper{}},
		{names: "caffeinate", wraps: &wrapper{options: "t= w="}},
		{names: "arch", wraps: &wrapper{options: "e= d="}},
		{names: "setarch faketime chroot", wraps: &wrapper{options: "userspec= groups=", skip: 1}},
		{names: "prlimit setpriv", wraps: &wrapper{
			options: "reuid= regid= groups= inh-caps= ambient-caps= bounding-set= p,pid=",
		}},
		{names: "unshare nsenter", wraps: &wrapper{
			options: "t,target= S,setuid= G,setgid= R,root= w,wd=",
			chdir:   "wd",
		}},
		{names: "flock", wraps: &wrapper{
			options: "w,wait,timeout= E,conflict-exit-code= c,command=",
			skip:    1,
			line:    "command",
		}},
		{names: "script", wraps: &wrapper{options: "c,command= t= T= B= I= O= E= m=", skip: 1, line: "command"}},
		{names: "watch", wraps: &wrapper{options: "n,interval= q,equexit= x,exec", usesShell: true, noShell: "exec"}},
		{names: "strace ltrace", wraps: &wrapper{options: "e= o= p= s= u= E= P= a= b= I= O= S= X="}},
		{names: "valgrind firejail dbus-run-session ssh-agent gdbserver", wraps: &wrapper{}},
		{names: "sshpass", wraps: &wrapper{options: "p= f= d= P="}},
		{names: "xvfb-run", wraps: &wrapper{
			options: "n,server-num= s,server-args= f,auth-file= e,error-file= w,wait=",
		}},
		{names: "systemd-run", wraps: &wrapper{
			options: "u,unit= p,property= E,setenv= working-directory= description= slice=",
			chdir:   "working-directory",
		}},
		{names: "wsl", wraps: &wrapper{options: "d,distribution= u,user= cd=", chdir: "cd"}},
		{names: "retry", wraps: &wrapper{options: "t,times= d,delay= u,until= w,while="}},
		{
			names: "tmux",
			wraps: &wrapper{
				verbs:     "new new-session new-window neww split-window run-shell",
				options:   "s= n= t= c= x= y= e= L= S= f=",
				chdir:     "c",
				usesShell: true,
			},
			options: "t= c= N= L= S= f=",
			starts:  actionFunc(typeIntoPane),
		},
		{names: "entr", wraps: &wrapper{options: "s", shell: "s"}},
		{names: "watchexec", wraps: &wrapper{
			options:   "w,watch= e,exts= f,filter= i,ignore= d,debounce= s,signal= shell= workdir= E,env= n",
			chdir:     "workdir",
			usesShell: true,
			noShell:   "n",
		}},
		{names: "screen", wraps: &wrapper{options: "S= c= t= T="}},

		{names: "npx bunx pnpx", wraps: &wrapper{options: npxOptions, line: "call"}},
		{names: "cross-env corepack", wraps: &wrapper{assigns: true}},
		{names: "cross-env-shell", wraps: &wrapper{assigns: true, usesShell: true}},
		{names: "dotenv", wraps: &wrapper{options: "e= v= c= f=", usesDashes: true}},
		{names: "dotenvx op doppler infisical", wraps: &wrapper{
			verbs:      "run",
			options:    "f,env-file= e,env= p,project= c,config= command=",
			line:       "command",
			usesDashes: true,
		}},
		{names: "uv", launches: uvTools, wraps: &wrapper{
			verbs:      "run",
			options:    uvOptions + " m,module",
			chdir:      "directory",
			runsPython: true,
		}},
		{names: "uvx", wraps: &wrapper{options: uvOptions, chdir: "directory"}},
		{names: "poetry pipenv pdm hatch rye pipx pixi devbox", wraps: &wrapper{
			verbs:   "run",
			options: "C,directory= P,project= e,environment= spec= manifest-path=",
			chdir:   "directory",
		}},
		{names: "conda mamba micromamba", wraps: &wrapper{
			verbs:   "run",
			options: "n,name= p,prefix= cwd=",
			chdir:   "cwd",
		}},
		{names: "bundle rbenv pyenv nodenv asdf opam stack cabal", wraps: &wrapper{verbs: "exec"}},
		{names: "volta", wraps: &wrapper{verbs: "run", options: "node= npm= yarn= pnpm= env="}},
		{names: "fnm nvm", wraps: &wrapper{verbs: "exec", options: "using="}},
		{names: "direnv", wraps: &wrapper{verbs: "exec", skip: 1}},
		{names: "aws-vault", wraps: &wrapper{verbs: "exec", skip: 1, usesDashes: true}},
		{names: "mise rtx", wraps: &wrapper{
			verbs:        "exec x",
			options:      "c,command= C,cd= j,jobs= E,env=",
			ownsOperands: true,
			line:         "command",
			chdir:        "cd",
			usesDashes:   true,
		}},
		{names: "nix", wraps: &wrapper{verbs: "develop shell", after: "-c --command"}},
		{names: "nix-shell", wraps: &wrapper{
			options:      "run= command= p,packages A,attr= I=",
			ownsOperands: true,
			line:         "run command",
		}},
	}
}
