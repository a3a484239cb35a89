package registry

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/opencontainers/go-digest"
	oci "github.com/opencontainers/image-spec/specs-go/v1"

	"github.com/hookhost/hookhost/internal/disk"
	"github.com/hookhost/hookhost/internal/environ"
)

// A shelf is a registry's content, by tag or digest.
type shelf map[string]shelved

type shelved struct {
	mediaType string
	data      []byte
}

func (s shelf) put(hash digest.Algorithm, mediaType string, data []byte) oci.Descriptor {
	named := oci.Descriptor{MediaType: mediaType, Digest: hash.FromBytes(data), Size: int64(len(data))}
	s[named.Digest.String()] = shelved{mediaType: mediaType, data: data}
	return named
}

// list shelves a manifest or an index under a tag.
func (s shelf) list(tag, mediaType, key string, entries ...oci.Descriptor) oci.Descriptor {
	data, _ := json.Marshal(map[string]any{"schemaVersion": 2, "mediaType": mediaType, key: entries})
	s[tag] = shelved{mediaType: mediaType, data: data}
	return s.put(digest.SHA256, mediaType, data)
}

func (s shelf) ServeHTTP(reply http.ResponseWriter, request *http.Request) {
	found, isThere := s[path.Base(request.URL.Path)]
	if !isThere {
		http.NotFound(reply, request)
		return
	}
	reply.Header().Set("Content-Type", found.mediaType)
	_, _ = reply.Write(found.data)
}

func serve(t *testing.T, handler http.Handler) (host string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

func homeless(t *testing.T) Client { return Client{Env: environ.Env{"HOME=" + t.TempDir()}} }

func shelfWithModule() shelf {
	s := shelf{}
	s.list("1.0.0", oci.MediaTypeImageManifest, "layers", s.put(digest.SHA256, moduleLayerType, []byte("module")))
	return s
}

func TestAnIndexAndASHA512Layer(t *testing.T) {
	s := shelf{}
	image := s.list("image", oci.MediaTypeImageManifest, "layers", s.put(digest.SHA256, oci.MediaTypeImageLayer, nil))
	layer := s.put(digest.SHA512, moduleLayerType, []byte("module"))
	module := s.list("sha512", oci.MediaTypeImageManifest, "layers", layer)
	index := s.list("index", oci.MediaTypeImageIndex, "manifests", image, module)
	nested := s.list("nested", oci.MediaTypeImageIndex, "manifests", index)
	s.list("images", oci.MediaTypeImageIndex, "manifests", image)
	s.list("md5", oci.MediaTypeImageManifest, "layers", oci.Descriptor{MediaType: moduleLayerType, Digest: "md5:00"})
	swapped := s.put(digest.SHA512, moduleLayerType, []byte("before"))
	s[swapped.Digest.String()] = shelved{mediaType: moduleLayerType, data: []byte("after!")}
	s.list("swapped", oci.MediaTypeImageManifest, "layers", swapped)
	name := "oci://" + serve(t, s) + "/p:"

	for tag, pinned := range map[string]oci.Descriptor{"sha512": module, "index": index, "nested": nested} {
		got, err := homeless(t).Fetch(t.Context(), name+tag, Wanted{})
		if err != nil || string(got.Bytes) != "module" || got.Source != name+tag+"@"+pinned.Digest.String() {
			t.Errorf("%s: %+v, %v", tag, got, err)
		}
	}
	for tag, want := range map[string]string{"images": "no layer of type", "md5": "md5:00", "swapped": "their own hash"} {
		_, err := homeless(t).Fetch(t.Context(), name+tag, Wanted{})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", tag, err, want)
		}
	}
}

func TestABusyRegistryIsAskedAgain(t *testing.T) {
	s := shelfWithModule()
	var requests atomic.Int32
	host := serve(t, http.HandlerFunc(func(reply http.ResponseWriter, request *http.Request) {
		switch requests.Add(1) {
		case 1:
			reply.WriteHeader(http.StatusTooManyRequests)
		case 3:
			reply.WriteHeader(http.StatusServiceUnavailable)
		default:
			s.ServeHTTP(reply, request)
		}
	}))
	got, err := homeless(t).Fetch(t.Context(), "oci://"+host+"/p:1.0.0", Wanted{})
	if err != nil || string(got.Bytes) != "module" || requests.Load() != 4 {
		t.Errorf("%+v, %v, after %d requests", got, err, requests.Load())
	}
}

func TestPodmansCredentials(t *testing.T) {
	s := shelfWithModule()
	host := serve(t, http.HandlerFunc(func(reply http.ResponseWriter, request *http.Request) {
		if _, password, _ := request.BasicAuth(); password != "right" {
			reply.Header().Set("WWW-Authenticate", `Basic realm="test"`)
			reply.WriteHeader(http.StatusUnauthorized)
			return
		}
		s.ServeHTTP(reply, request)
	}))
	login := func(name, password string) string {
		return fmt.Sprintf(`%q: {"auth": %q}`, name, base64.StdEncoding.EncodeToString([]byte("me:"+password)))
	}
	for file, logins := range map[string]string{
		"chosen.json":                  login(host, "right"),
		"run/containers/auth.json":     login(host, "right"),
		".config/containers/auth.json": login(host, "wrong") + "," + login(host+"/team", "right"),
	} {
		home := t.TempDir()
		for file, logins := range map[string]string{file: logins, ".docker/config.json": login("other.example", "x")} {
			if err := disk.Replace(home+"/"+file, []byte(`{"auths": {`+logins+`}}`), disk.Private); err != nil {
				t.Fatal(err)
			}
		}
		env := environ.Env{"HOME=" + home, "XDG_RUNTIME_DIR=" + home + "/run", "REGISTRY_AUTH_FILE=" + home + "/chosen.json"}
		_, err := Client{Env: env}.Fetch(t.Context(), "oci://"+host+"/team/p:1.0.0", Wanted{})
		if err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
}

func TestTheNewestTag(t *testing.T) {
	const tags = `{"tags": ["latest", "1.9.0", "v1.10.0", "1.2.0", "2.0.0-rc.2", "20260101", "sha256-ab.sig"]}`
	source := "oci://" + serve(t, shelf{"list": {mediaType: "application/json", data: []byte(tags)}}) + "/p"
	for current, want := range map[string]string{
		"1.2.0":      "v1.10.0",
		"1.10.0":     "",
		"3.0.0":      "",
		"2.0.0-rc.1": "2.0.0-rc.2",
		"20250101":   "20260101",
	} {
		if got, err := homeless(t).NewestTag(t.Context(), source, current); got != want || err != nil {
			t.Errorf("after %s: %q, %v", current, got, err)
		}
	}
}
