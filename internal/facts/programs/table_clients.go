package programs

import (
	"github.com/hookhost/hookhost/sdk/options"
)

const (
	curlOptions options.Grammar = `o,output= output-dir= O,remote-name url= T,upload-file= K,config= netrc-file=
		b,cookie= c,cookie-jar= D,dump-header= d,data= data-binary= data-ascii= data-urlencode= data-raw= json= F,form=
		form-string= H,header= X,request= u,user= A,user-agent= e,referer= m,max-time= connect-timeout= retry=
		retry-delay= retry-max-time= w,write-out= x,proxy= U,proxy-user= r,range= C,continue-at= E,cert= key= cacert=
		capath= resolve= connect-to= limit-rate= max-redirs= max-filesize= proto= proto-redir= unix-socket=
		oauth2-bearer= aws-sigv4= interface= noproxy= z,time-cond= Y= y= Q= P= t= trace= trace-ascii= stderr=
		url-query= variable= V,version h,help`
	wgetOptions options.Grammar = `O,output-document= o,output-file= a= P,directory-prefix= post-file= body-file=
		i,input-file= post-data= body-data= method= header= U,user-agent= t,tries= T,timeout= w,wait= user= password=
		e= l,level= A= R= D= n= spider V,version h,help`
	rsyncOptions options.Grammar = `r,recursive a,archive n,dry-run list-only e,rsh= f,filter= exclude= include=
		exclude-from= files-from= rsync-path= timeout= bwlimit= link-dest= backup-dir= log-file=
		chmod= chown= port= T= B= remove-source-files
		del,delete-before,delete-during,delete-delay,delete-after,delete-excluded,delete`

	browserOptions options.Grammar = "a,auth= o,output= p,print= d,dir= session= proxy"
	socketOptions  options.Grammar = "l,listen p= s= w= q= i= x= X= e,exec= c,sh-exec="

	sshOptions options.Grammar = "B= b= c= D= E= e= F= I= i= J= L= l= m= O= o= p= P= Q= R= S= W= w= G V N s"
)

// clients are the programs that reach other hosts.
func clients() []program {
	return []program{
		{
			names:   "curl",
			options: curlOptions,
			style:   options.Exact,
			reads:   "upload-file config netrc-file cookie",
			does: fetches{
				urls:         "url",
				sends:        "data data-binary data-ascii data-urlencode json form header",
				uploads:      "upload-file",
				saves:        "output dump-header cookie-jar",
				savesIn:      "output-dir",
				savesByName:  "remote-name",
				reachesMore:  "config proxy resolve connect-to",
				reachesLocal: "unix-socket",
			},
			prints: download,
		},
		{
			names:   "wget wget2",
			options: wgetOptions,
			reads:   "post-file body-file input-file",
			does: fetches{
				uploads:           "post-file body-file",
				saves:             "output-document output-file",
				savesIn:           "directory-prefix",
				savesByNameUnless: "output-document spider",
				reachesMore:       "input-file",
			},
			prints: download,
		},
		{
			names:   "http https xh",
			options: browserOptions,
			style:   options.Exact,
			does:    fetches{takesItems: true, saves: "output", reachesMore: "proxy"},
			prints:  download,
		},
		{
			names:   "lynx w3m links aria2c",
			options: browserOptions + " input-file",
			style:   options.Exact,
			does:    fetches{saves: "output", reachesMore: "proxy input-file"},
			prints:  download,
		},

		{
			names:   "ssh mosh plink",
			options: sshOptions,
			style:   options.Ordered,
			rewrite: withOptionsFirst,
			starts:  actionFunc(sshCommands),
			idle:    "G V Q",
			does:    actionFunc(logIn),
		},
		{
			names:   "sftp",
			options: "B= b= c= D= F= i= J= l= o= P= R= S= s= X=",
			starts:  actionFunc(sshCommands),
			lines:   "S D",
			does:    actionFunc(transferByScript),
		},
		{
			names:   "scp",
			options: "c= F= i= J= l= o= P= S= r,recursive",
			starts:  actionFunc(sshCommands),
			lines:   "S",
			does:    transfers{locally: copyFiles},
		},
		{names: "nc ncat netcat telnet ftp", options: socketOptions, does: actionFunc(openSocket), prints: download},
		{names: "socat", does: actionFunc(relay), prints: download},
		{names: "dig nslookup host drill ping", does: actionFunc(lookUp)},
		{names: "mail mailx sendmail mutt", options: "s= r= f= c= b= a,A,attach=", does: actionFunc(sendMail)},
		{
			names:   "rsync",
			options: rsyncOptions,
			style:   options.Exact,
			lines:   "rsh",
			idle:    "dry-run list-only",
			does:    transfers{locally: synchronize},
		},
		{names: "robocopy", ignoresCase: true, does: actionFunc(robocopy)},
	}
}
