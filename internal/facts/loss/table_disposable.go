package loss

// What a build, an installer or a program remakes by itself. Each list holds globs,
// which are matched with the last name of a path.

// toolDirs are folders that only tools fill, wherever they are.
const toolDirs = `node_modules bower_components jspm_packages .pnpm-store .npm .next .nuxt .output .svelte-kit .astro
	.angular .docusaurus .expo .turbo .nx .vite .parcel-cache .rollup.cache .sass-cache .nyc_output .serverless
	__pycache__ __pypackages__ site-packages .venv .tox .nox .eggs *.egg-info *.dist-info .pytest_cache
	.mypy_cache .ruff_cache .pytype .hypothesis .ipynb_checkpoints htmlcov
	.cache .ccache .gradle .terraform .terragrunt-cache .dart_tool .pub-cache .stack-work dist-newstyle elm-stuff
	.zig-cache zig-cache zig-out .direnv .jekyll-cache DerivedData CMakeFiles cmake-build-* autom4te.cache`

// litter are those of toolDirs and toolFiles that no program needs in order to run.
const litter = "__pycache__ *.pyc *.pyo .pytest_cache .mypy_cache .ruff_cache .DS_Store Thumbs.db"

// systemCaches are the caches of the system's package managers, as whole paths.
const systemCaches = `/var/lib/apt/lists /var/cache/apt /var/cache/apk /var/cache/yum /var/cache/dnf
	/var/cache/pacman/pkg`

// cacheMarkers are files that show their folder to be a cache, a virtualenv or a build's.
const cacheMarkers = "CACHEDIR.TAG pyvenv.cfg conda-meta CMakeCache.txt"

// homeCaches are caches that toolDirs doesn't cover, as paths from the home.
const homeCaches = `Library/Caches Library/Logs AppData/Local/Temp AppData/Local/npm-cache AppData/Local/pip
	AppData/Local/go-build .m2/repository .ivy2/cache .cargo/registry .cargo/git .rustup/toolchains go/pkg
	.nuget/packages .yarn/cache .yarn/berry/cache .bun/install/cache .local/share/pnpm Library/pnpm
	.local/share/virtualenvs .virtualenvs .conda/pkgs .composer/cache .cocoapods/repos .node-gyp
	.gradle/caches .gradle/daemon .gradle/wrapper .gradle/jdks .gradle/native .gradle/.tmp .sbt/boot .cabal/packages
	.hex/packages .bundle/cache .electron .electron-gyp .nvm/.cache .terraform.d/plugin-cache .kube/cache
	.kube/http-cache .android/cache .android/build-cache .thumbnails AppData/Local/Yarn/Cache
	.deno/gen .deno/deps .minikube/cache .cargo/.package-cache`

// homeSettings have the names of toolDirs, but in the home they also hold a person's settings.
const homeSettings = ".gradle .expo .serverless"

// outputDirs are what builds call their output. People use these names too, so one
// counts only if git tracks nothing in it, and it is ignored or at the top of a project.
const outputDirs = `dist build _build .build target out obj coverage venv Pods _site storybook-static
	playwright-report test-results cdk.out`

// projectFiles mark the top of a project.
const projectFiles = `.git package.json pyproject.toml setup.py requirements.txt Cargo.toml go.mod pom.xml
	build.gradle build.gradle.kts build.sbt CMakeLists.txt Makefile meson.build mix.exs Gemfile composer.json
	pubspec.yaml Package.swift Podfile`

// ignoredDirs count only if git ignores them, and tracks nothing in them.
const ignoredDirs = `bin lib lib64 libs vendor deps third_party pkg packages gen generated __generated__ public
	site esm cjs Debug Release debug release cache caches *-cache *_cache tmp temp .tmp .temp log logs
	dist-* build-* *-build bazel-* .yarn .bundle .wrangler .vercel .netlify .tools`

// toolFiles are files that only tools write, wherever they are.
const toolFiles = `*.pyc *.pyo *.o *.class *.gcda *.gcno *.tsbuildinfo .eslintcache .stylelintcache .coverage
	.DS_Store Thumbs.db`

// ignoredFiles count only if git ignores them. So does a compiled program.
const ignoredFiles = `*.log *.log.[0-9]* *.tmp *.pid *.lock *-lock.json *-lock.yaml *.swp *.swo *.cache
	*.a *.so *.so.[0-9]* *.dylib *.dll *.exe *.lib *.obj *.pdb *.d *.lo *.la *.wasm *.jar *.war *.whl *.egg *.gem
	*.beam *.elc *.hi *.rlib *.test *.out *.prof *.map *.js *.mjs *.cjs *.d.ts *.css *.mo
	*.pb.go *_pb2.py *.g.dart *.gen.* *.generated.* *.aux *.toc *.bbl *.blg *.fls *.fdb_latexmk *.synctex.gz
	coverage.* lcov.info junit.xml .coverage.* tags TAGS`

// settingsFiles are written by hand, though they may look like one of ignoredFiles.
const settingsFiles = "*config* *settings* *secret* *credential* *.local.* env.* .env*"

// gitDirKeepsakes are the parts of a git folder that a person writes.
const gitDirKeepsakes = "config hooks info"

// programMagic is how compiled programs begin: ELF, Mach-O in its forms, and Wasm.
var programMagic = []string{"\x7fELF", "\xcf\xfa\xed\xfe", "\xce\xfa\xed\xfe", "\xca\xfe\xba\xbe", "\x00asm"}
