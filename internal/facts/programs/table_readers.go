package programs

import (
	"github.com/hookhost/hookhost/internal/facts/inline"
	"github.com/hookhost/hookhost/sdk/options"
)

const (
	// searchOptions are common to grep and the programs like it.
	searchOptions options.Grammar = `A,after-context= B,before-context= C,context= m,max-count= e,regexp= f,file=
		l,files-with-matches c,count `
	// listsOnly are the options with which they show no line.
	listsOnly optionNames = "quiet files-with-matches files-without-match count"

	grepOptions = searchOptions + `q,silent,quiet L,files-without-match d,directories= D,devices= include= exclude=
		exclude-dir= color? label= r,R,recursive i,ignore-case F,fixed-strings Z,null v,invert-match
		E,extended-regexp`

	sortOptions   options.Grammar = "o,output= k,key= t,field-separator= S= T="
	encodeOptions options.Grammar = "w,wrap= i,input= o,output= D,d,decode"
	filterOptions options.Grammar = "f= s= w= l= g="
)

// readers are the programs that mostly read files.
func readers() []program {
	greps := shows{scriptFrom: "regexp file", quiet: listsOnly}
	return []program{
		{names: "cat", does: shows{isWhole: true}, prints: concatenation},
		{names: "pv", options: "s,size= L,rate-limit= N,name=", does: shows{isWhole: true}, prints: concatenation},
		{names: "rev", does: shows{}, prints: reversedLine},
		{names: "tac less more most bat batcat strings zless bzcat xzcat expand unexpand pr look", does: shows{}},
		{names: "colordiff diff sdiff comm envsubst", does: shows{}},
		{names: "head tail", options: "n,lines= c,bytes= s,sleep-interval= pid=", does: shows{}, prints: someLines},
		{names: "nl fold fmt column od hexdump hd", options: "w,width= s= t= A= N= j= n= e= b= v=", does: shows{}},
		{
			names:   "base64 base32 basenc",
			options: encodeOptions,
			writes:  "output",
			does:    shows{alsoFrom: "input"},
			prints:  decoded,
		},
		{names: "uuencode", does: filters{hasNoOutputFile: true}},
		{names: "cut paste join", options: "d,delimiter= f,fields= c,characters= b,bytes= t= 1= 2=", does: shows{}},
		{
			names:   "sort",
			options: sortOptions + " compress-program=",
			lines:   "compress-program",
			writes:  "output",
			does:    shows{},
			prints:  onlyLine,
		},
		{names: "shuf", options: sortOptions, writes: "output", does: shows{}},
		{names: "iconv", options: "f,from-code= t,to-code= o,output=", writes: "output", does: shows{}},
		{names: "tr", does: passesInput{}, prints: translated},
		{names: "uniq", options: filterOptions, does: filters{}, prints: onlyLine},
		{names: "xxd", options: filterOptions + " c=", rewrite: withXxdLetters, does: filters{}, prints: fromHex},

		{names: "grep egrep fgrep ggrep", options: grepOptions, reads: "file", does: greps, prints: grepOutput},
		{names: "zgrep", options: grepOptions, reads: "file", does: greps},
		{
			names: "rg ag ack",
			options: searchOptions + `q,quiet files-without-match files g,glob= iglob= t,type= T,type-not= r,replace=
				j,threads= d,max-depth= M,max-columns= E,encoding= color= sort= pre=`,
			style: options.Exact,
			lines: "pre",
			reads: "file",
			does:  shows{scriptFrom: "regexp file files", quiet: listsOnly + " files"},
		},

		{
			names:   "sed gsed",
			options: "e,expression= f,file= l= I,i,in-place? n,silent,quiet",
			reads:   "file",
			does:    shows{scriptFrom: "expression file", inPlace: "in-place", takesEmptySuffix: true, wipes: sedWipes},
			prints:  substituted,
		},
		{
			names:   "awk gawk mawk nawk",
			options: "F= v= f,file= e,source= i,include=",
			style:   options.Ordered,
			starts:  actionFunc(awkCommands),
			reads:   "file",
			does:    shows{scriptFrom: "file source", inPlace: "include", inPlaceIf: isInPlaceLibrary},
		},
		{
			names:       "perl",
			isVersioned: true,
			options:     "e= E= I= M? m? i? F? x? C? d? D? c v",
			style:       options.Ordered,
			starts:      interprets{language: inline.Ruby, code: "e E", idle: "c v"},
			does:        shows{scriptFrom: "e E", inPlace: "i"},
		},
		{
			names:       "ruby",
			tools:       rubyTools(),
			isVersioned: true,
			options:     "e= I= r= C= i? F? W? x? c v",
			style:       options.Ordered,
			starts:      interprets{language: inline.Ruby, code: "e", idle: "c v"},
			does:        shows{scriptFrom: "e", inPlace: "i"},
		},
		{
			names:   "jq gojq jaq",
			options: "f,from-file= indent= arg= argjson=",
			reads:   "from-file",
			does:    shows{scriptFrom: "from-file"},
		},
		{
			names:   "yq",
			options: "i,in-place,inplace from-file= o,output-format= p,input-format= I=",
			does:    shows{scriptFrom: "from-file", inPlace: "inplace"},
		},

		{names: "openssl", options: opensslOptions, rewrite: withTwoDashes, does: openssl{}, prints: opensslOutput},
		{names: "man", options: "P,pager=", lines: "pager"},
		{names: "split", options: "filter= l,lines= b,bytes= n,number= a= C=", lines: "filter"},
		{names: "wc cmp pbcopy xclip", options: "a,algorithm=", does: loads{}},
		{names: "md5sum md5 sha1sum sha256sum sha512sum shasum cksum b2sum", options: "a,algorithm=", does: loads{}},
	}
}
