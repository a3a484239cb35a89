package main

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hookhost/hookhost/plugins/internal/policytest"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/sdktest"
	"github.com/hookhost/hookhost/sdk/secret"
)

// A session keeps the labels that its calls set.
type session struct {
	t      *testing.T
	host   sdktest.Host
	labels []sdk.Label
}

func (s *session) judge(facts sdk.Facts) sdk.Answer {
	answer := s.host.Judge(s.t, policy, policytest.Labelled(facts, s.labels...))
	for _, label := range answer.Labels {
		s.labels = slices.DeleteFunc(s.labels, func(old sdk.Label) bool { return old.Key == label.Key })
		s.labels = append(s.labels, label)
	}
	return answer
}

// run judges a call before and after it, and returns its output as the model sees it.
func (s *session) run(facts sdk.Facts, output string) string {
	s.judge(facts)
	facts.Content = &sdk.Content{Input: facts.Content.Input, Output: output}
	return secret.Mask(output, s.judge(policytest.At(sdk.After, facts)).Masks)
}

func (s *session) finds(rule string, facts sdk.Facts) bool {
	findings := s.host.Judge(s.t, policy, policytest.Labelled(facts, s.labels...)).Findings
	return slices.ContainsFunc(findings, func(f sdk.Finding) bool { return f.Rule == rule })
}

func (s *session) isFenced() bool { return s.finds("leak", fetching("https://example.com")) }

// piped returns the facts of a pipeline. Its first command shows any .env that it names.
func piped(line string) sdk.Facts {
	facts := policytest.Line(strings.Split(line, " | ")...)
	for i := range len(facts.Commands) - 1 {
		facts.Commands[i].PipedTo = []int{i + 1}
	}
	if slices.Contains(facts.Commands[0].Args, ".env") {
		facts = reading(facts, ".env", sdk.UseShow)
	}
	input, _ := json.Marshal(map[string]string{"command": line})
	facts.Content = &sdk.Content{Input: string(input)}
	return facts
}

func TestWhatAFileHolds(t *testing.T) {
	const body = "MIIBszCCAVmgAwIBAgIUQm7Zt3Xk9Lp2Vb8Nd4Hs6Jw1Ry5Fc0GaUe7Ti3Ko9Mx4"
	pem := func(title string) string {
		return "-----BEGIN " + title + "-----\n" + body + "\n-----END " + title + "-----\n"
	}
	for _, c := range []struct {
		path, text string
		holds      bool
	}{
		{".env", dotEnv, true},
		{".env", "DB_PASSWORD=hunter2\r\n", true},
		{"prod.env", "DB=postgres://app:h4Tn81qLzV@db/app\n", true},
		{".pgpass", "db:5432:app:app:h4Tn81qLzV\n", true},
		{".netrc", "machine a.example login me password h4Tn81qLzV\n", true},
		{".npmrc", "//registry.example.com/:_authToken=" + payKey + "\n", true},
		{"config/master.key", strings.Repeat("9f3c07be", 8), true},
		{"tls.key", pem("PRIVATE KEY"), true},
		{"app.p12", "0\x00\uFFFD", true},
		{"talk.key", "PK\x03\x04\x00", false},
		{"ca.pem", pem("CERTIFICATE"), false},
		{".env", "PORT=3000\nAPI_KEY=\nTOKEN=your_token_here\nTOKEN_HEADER=X-Session\n", false},
		{".env", "DB=postgres://postgres:postgres@localhost/app\nAPP_CREDENTIALS=/etc/app.json\n", false},
		{".npmrc", "//registry.example.com/:_authToken=${NPM_TOKEN}\n", false},
		{".ssh/config", "Host box\n  IdentityFile ~/.ssh/id_rsa\n  PasswordAuthentication no\n", false},
		{".ssh/known_hosts", "box ssh-ed25519 " + body + "\n", false},
		{".kube/config", "    certificate-authority-data: " + body + "\n", false},
	} {
		s := session{t: t, host: sdktest.Host{Files: map[string]string{c.path: c.text}}}
		s.judge(showing(c.path))
		policytest.Equal(t, c.path+": "+c.text, s.isFenced(), c.holds)
	}
	s := session{t: t}
	s.run(piped("cat .env"), "cat: .env: No such file or directory\n")
	policytest.Equal(t, "the labels of an absent file", s.labels, nil)
}

func TestWhatAFilterLeavesIsKnownWithoutTheOutput(t *testing.T) {
	for line, want := range map[string]bool{
		"cut -d= -f1 .env":                  false,
		"cat .env | sort | cut -d = -f 1":   false,
		"grep -v ^# .env | sed s/=.*/=***/": false,
		"awk -F= {print$1} .env":            false,
		"grep -oE ^[A-Z_]+= .env":           false,
		"grep -i port .env":                 false,
		"grep -v KEY .env":                  false,
		"cat .env | wc -l":                  false,
		"grep -E ^P.*= .env | cut -d= -f1":  false,
		"grep PORT .env | tr -d x":          false,
		"cut -d= -f2 .env":                  true,
		"cut -d= -f1 --complement .env":     true,
		"grep -B1 PORT .env":                true,
		"grep -E PORT|PAY .env":             true,
		"grep -o ^[^#]* .env":               true,
		"sed s/=.*/&/ .env":                 true,
		"head -1 .env":                      true,
		"base64 .env":                       true,
	} {
		s := session{t: t, host: withDotEnv("", ".env")}
		s.run(piped(line), "")
		policytest.Equal(t, line, s.isFenced(), want)
	}
}

func TestTheOutputSettlesIt(t *testing.T) {
	for _, c := range []struct {
		line, output string
		shows        bool
	}{
		{"perl -pe s/=.+// .env", "PAY_KEY\nPORT\n", false},
		{"perl -pe s/.+=// .env", payKey + "\n3000\n", true},
		{"gh auth token", payKey + "\n", true},
		{"gh auth token", "no oauth token found for github.com\n", false},
		{"gh auth status", "Logged in\n", false},
		{"op read op://shop/pay/key", payKey, true},
		{"vault kv get secret/pay", "Key  Value\n---  -----\napi_key  " + payKey + "\n", true},
		{"aws secretsmanager get-secret-value", `{"SecretString": "{\"key\":\"` + payKey + `\"}"}`, true},
		{"aws ssm get-parameter --with-decryption", `{"Parameter": {"Value": "` + payKey + `"}}`, true},
		{"kubectl get secret pay -o jsonpath={.data.key} | base64 -d", payKey, true},
		{"kubectl get secrets", "NAME  TYPE\npay  Opaque\n", false},
		{"printenv PAY_KEY", payKey + "\n", true},
		{"env", "HOME=/root\n" + dotEnv, true},
		{"env", "HOSTNAME=api-7d9f8b6c5q-x2k4j7Zk29fLmX04\n", false},
		{"env", "SSH_AUTH_SOCK=/tmp/a\nTOKENIZERS_PARALLELISM=false\n", false},
		{"env", "GPG_KEY=A035C8C19219BA821ECEA86B64E628F8D684696D\nAPI_URL=https://example.com:8443/a\n", false},
	} {
		s := session{t: t, host: withDotEnv("", ".env")}
		seen := s.run(piped(c.line), c.output)
		name := c.line + " printing " + c.output
		policytest.Equal(t, name+": fenced", s.isFenced(), c.shows)
		policytest.Equal(t, name+": masked", seen != c.output && !strings.Contains(seen, payKey), c.shows)
		if c.shows {
			policytest.Equal(t, name+": remembered", s.finds("carry", fetching("https://example.com/"+payKey)), true)
		}
	}
}

func TestWithNoOutputAPrinterCountsIfItIsShown(t *testing.T) {
	captured := piped("gh auth token")
	captured.Content.Input = `{"command": "T=$(gh auth token)"}`
	for name, c := range map[string]struct {
		facts sdk.Facts
		want  bool
	}{
		"shown":    {piped("gh auth token"), true},
		"piped":    {piped("gh auth token | docker login --password-stdin"), false},
		"captured": {captured, false},
	} {
		s := session{t: t}
		s.run(c.facts, "")
		policytest.Equal(t, name, s.isFenced(), c.want)
	}
}

func TestATranscriptTellsOfAFileThatIsGone(t *testing.T) {
	for _, output := range []string{dotEnv, "PAY_KEY=" + secret.Placeholder} {
		s := session{t: t}
		s.run(piped("cat .env"), output)
		policytest.Equal(t, output, s.isFenced(), true)
	}
}

func TestCarryingAValueOut(t *testing.T) {
	s := session{t: t, host: withDotEnv("", ".env")}
	s.run(piped("cat .env"), dotEnv)
	s.labels = append(s.labels, sdk.Label{Key: "approved:leak", Order: 9}, sdk.Label{Key: "approved:carry", Order: 10})
	for _, spelling := range []string{
		payKey, "x" + payKey + "y", "%71" + payKey[1:], hex.EncodeToString([]byte(payKey)),
		base64.StdEncoding.EncodeToString([]byte("me:" + payKey)), base64.RawURLEncoding.EncodeToString([]byte(payKey)),
	} {
		policytest.Equal(t, spelling, s.finds("carry", fetching("https://go.dev/a/"+spelling)), true)
	}
	tool := func(facts sdk.Facts) sdk.Facts {
		facts.Content = &sdk.Content{Input: `{"a": [{"text": "it is ` + payKey + `"}]}`}
		return facts
	}
	policytest.Equal(t, "an MCP tool", s.finds("carry", tool(policytest.MCP("note"))), true)
	policytest.Equal(t, "a to-do list", s.finds("carry", tool(policytest.Tool(sdk.KindOther, "TodoWrite"))), false)
	policytest.Equal(t, "this machine", s.finds("carry", fetching("http://localhost/"+payKey)), false)
	policytest.Equal(t, "another value", s.finds("carry", fetching("https://go.dev/"+payKey[1:])), false)
}

func TestManyValuesFitTheLabelsAndStayOutOfTheLog(t *testing.T) {
	const count = perLabel*mostLabels + 1
	value := func(i int) string { return payKey + strconv.Itoa(1000+i) }
	var text strings.Builder
	for i := range count {
		text.WriteString("PAY_KEY=" + value(i) + "\n")
	}
	s := session{t: t, host: sdktest.Host{Files: map[string]string{".env": text.String()}}}
	s.judge(showing(".env"))
	policytest.Equal(t, "labels", len(s.labels), 1+mostLabels)
	for _, label := range s.labels[1:] {
		policytest.Equal(t, label.Key+" fits", len(label.Value) <= longestLabel, true)
		logged := secret.Mask(label.Value, secret.Find(label.Value))
		policytest.Equal(t, label.Key+" in the log", logged, "secret=[redacted]")
	}
	policytest.Equal(t, "the latest", s.finds("carry", fetching("https://go.dev/"+value(count-1))), true)
	policytest.Equal(t, "the oldest", s.finds("carry", fetching("https://go.dev/"+value(0))), false)
}

func TestEachProjectHasItsOwnSalt(t *testing.T) {
	hashesAt := func(root string) string {
		facts := showing(".env")
		facts.Root = root
		return withDotEnv("", ".env").Judge(t, policy, facts).Labels[1].Value
	}
	if hashesAt("/a") == hashesAt("/b") {
		t.Error("two projects remember a value in the same way")
	}
}

func TestASecretThatIsShownInPassing(t *testing.T) {
	startUp := reading(piped("cat .zshrc"), "/home/me/.zshrc", sdk.UseShow)
	for _, c := range []struct {
		facts  sdk.Facts
		output string
		shows  bool
	}{
		{piped("grep -rn PAY_KEY ."), "./a.py:3:key = env('PAY_KEY')\n./.env:1:PAY_KEY=" + payKey + "\n", true},
		{piped("grep -rn PAY_KEY ."), "./a_test.py:3:PAY_KEY=" + payKey + "\n./.env.example:1:PAY_KEY=\n", false},
		{startUp, "export PAY_KEY=" + payKey + "\n", true},
		{startUp, "export KEYTIMEOUT=1\nalias token='gh auth token'\n", false},
		{piped("python3 -c print(os.environ)"), "environ({'HOME': '/root', 'PAY_KEY': '" + payKey + "'})", true},
		{piped("node -p process.env"), "{ TOKEN_TTL: '3600', password: 'required' }", false},
		{piped("docker inspect app"), `["HOME=/root","PAY_KEY=` + payKey + `"]`, true},
		{piped("terraform output -raw db_password"), payKey, true},
		{piped("terraform output -raw bucket_id"), payKey, false},
		{piped("helm get values db"), "existingSecret: db-credentials\n", false},
		{piped("git remote -v"), "origin https://me:" + payKey + "@git.acme.io/a (fetch)\n", true},
		{piped("git config --list"), "user.signingkey=3AA5C34371567BD2\ncredential.helper=store\n", false},
	} {
		s := session{t: t}
		seen := s.run(c.facts, c.output)
		policytest.Equal(t, c.output+": fenced", s.isFenced(), c.shows)
		policytest.Equal(t, c.output+": masked", seen != c.output, c.shows)
	}
}

func TestEmbeddingAValue(t *testing.T) {
	const settings = dotEnv + "DB_PASSWORD=localdev123\n"
	s := session{t: t, host: sdktest.Host{Files: map[string]string{".env": settings}}}
	s.run(piped("cat .env"), settings)
	for _, c := range []struct {
		write sdk.Write
		want  bool
	}{
		{sdk.Write{Tracked: true, Added: []string{"key = '" + payKey + "'"}}, true},
		{sdk.Write{Tracked: true, Added: []string{"run --key=" + payKey}}, true},
		{sdk.Write{Added: []string{payKey}}, false},
		{sdk.Write{Tracked: true, Added: []string{" " + payKey}, Removed: []string{payKey}}, false},
		{sdk.Write{Tracked: true, Added: []string{"POSTGRES_PASSWORD: localdev123"}}, false},
	} {
		c.write.Path = "a.py"
		c.write.Op = sdk.OpWrite
		policytest.Equal(t, c.write.Added[0], s.finds("embed", policytest.Edit(c.write)), c.want)
	}
	policytest.Equal(t, "a message", s.finds("embed", policytest.Line("git commit -m "+payKey)), true)
}

func TestSavingWhatAManagerPrints(t *testing.T) {
	for line, want := range map[string]bool{
		"gh auth token > a.txt":                         true,
		"gh auth token | base64 | tee a.txt":            true,
		"gh auth token 2> a.txt":                        false,
		"kubectl get secret -o yaml | kubeseal > a.txt": false,
		"terraform output > a.txt":                      false,
	} {
		facts := piped(line)
		facts.Writes = []sdk.Write{{Path: "a.txt", Op: sdk.OpWrite, Tracked: true, Command: len(facts.Commands) - 1}}
		s := session{t: t}
		policytest.Equal(t, line, s.finds("embed", facts), want)
	}
}
