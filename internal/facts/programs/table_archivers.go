package programs

import (
	"github.com/hookhost/hookhost/sdk/options"
)

const compressOptions options.Grammar = `c,to-stdout,stdout d,uncompress,decompress k,keep t,test l,list S,suffix=
	T,threads= o,output=`

// archivers are the programs that pack, compress or encrypt files.
func archivers() []program {
	compressor := func(names, ending string, undoes bool) program {
		return program{
			names:   names,
			options: compressOptions,
			idle:    "test list",
			does:    compresses{ending: ending, undoes: undoes},
			prints:  gunzipped,
		}
	}
	return []program{
		{
			names: "tar gtar bsdtar",
			options: `f,file= C,directory= c,create x,get,extract r,u,append O,to-stdout exclude= X,exclude-from=
				T,files-from= I,use-compress-program= to-command= F,info-script= checkpoint-action= exclude-vcs-ignores
				strip-components= transform= owner= group= mode= mtime= remove-files k,keep-old-files skip-old-files
				keep-newer-files backup?`,
			rewrite: withLeadingDash,
			starts:  actionFunc(checkpointCommands),
			lines:   "use-compress-program to-command info-script",
			does:    actionFunc(archive),
		},
		{
			names: "zip",
			options: `P,password= b= n= t= Z= O,output-file= exclude= unzip-command= d,delete @ m,move r,recurse-paths
				i,include`,
			rewrite: withZipOptions,
			lines:   "unzip-command",
			idle:    "delete",
			does:    actionFunc(zipFiles),
		},
		{names: "unzip", options: "d= P= o n j x u f B l t p c v z Z", idle: "l t p c v z Z", does: actionFunc(unzip)},
		{names: "7z 7za 7zz rar", options: "x? p? m? t? o?", does: actionFunc(sevenZip)},

		compressor("gzip pigz", ".gz", false),
		compressor("gunzip", ".gz", true),
		compressor("bzip2", ".bz2", false),
		compressor("bunzip2", ".bz2", true),
		compressor("xz", ".xz", false),
		compressor("unxz", ".xz", true),
		compressor("zstd", ".zst", false),
		compressor("unzstd", ".zst", true),
		{names: "zcat gzcat", does: shows{}, prints: gunzipped},

		{
			names: "gpg gpg2",
			options: `o,output= r,recipient= u,local-user= passphrase= passphrase-file= passphrase-fd= homedir=
				cipher-algo= pinentry-mode= e,encrypt c,symmetric a,armor`,
			does: actionFunc(encryptWithGPG),
		},
		{
			names:   "age rage",
			options: "o,output= r,recipient= R,recipients-file= i,identity=",
			reads:   "identity recipients-file",
			writes:  "output",
			does:    shows{},
		},
	}
}
