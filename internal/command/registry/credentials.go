package registry

import (
	"cmp"
	"context"
	"fmt"
	"path"

	"oras.land/oras-go/v2/registry"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/credentials"

	"github.com/hookhost/hookhost/internal/disk"
)

// A loginFile is where `docker login` or `podman login` saves credentials. Both use one format.
type loginFile struct {
	path     string
	isPodman bool
}

// loginFiles returns them in the order in which they are tried.
func (c Client) loginFiles() []loginFile {
	const podmans = "/containers/auth.json"
	var files []loginFile
	if named := c.Env.Get("REGISTRY_AUTH_FILE"); named != "" {
		files = append(files, loginFile{path: named, isPodman: true})
	}
	if dir := cmp.Or(c.Env.Get("DOCKER_CONFIG"), c.Env.InHome(".docker")); dir != "" {
		files = append(files, loginFile{path: dir + "/config.json"})
	}
	for _, dir := range []string{c.Env.Get("XDG_RUNTIME_DIR"), c.Env.Get("XDG_CONFIG_HOME"), c.Env.InHome(".config")} {
		if dir != "" {
			files = append(files, loginFile{path: dir + podmans, isPodman: true})
		}
	}
	return files
}

// credentialFor finds the first login that is saved for a repository.
func (c Client) credentialFor(repository registry.Reference) auth.CredentialFunc {
	return func(ctx context.Context, host string) (auth.Credential, error) {
		if host != repository.Host() { // a redirect has led elsewhere
			return c.findLogin(ctx, registry.Reference{Registry: host})
		}
		return c.findLogin(ctx, repository)
	}
}

func (c Client) findLogin(ctx context.Context, repository registry.Reference) (auth.Credential, error) {
	for _, file := range c.loginFiles() {
		if !disk.Exists(file.path) {
			continue
		}
		login, err := file.find(ctx, repository)
		if err != nil {
			return login, fmt.Errorf("the credentials in %s can't be read: %w", file.path, err)
		}
		if login != auth.EmptyCredential {
			return login, nil
		}
	}
	return auth.EmptyCredential, nil
}

func (f loginFile) find(ctx context.Context, repository registry.Reference) (auth.Credential, error) {
	logins, err := credentials.NewStore(f.path, credentials.StoreOptions{})
	if err != nil {
		return auth.EmptyCredential, err
	}
	if f.isPodman {
		// Podman also saves a login for a part of a registry, such as host/team. The longest counts.
		for name := path.Join(repository.Registry, repository.Repository); name != "."; name = path.Dir(name) {
			login, err := logins.Get(ctx, name)
			if err != nil || login != auth.EmptyCredential {
				return login, err
			}
		}
	}
	return credentials.Credential(logins)(ctx, repository.Host())
}
