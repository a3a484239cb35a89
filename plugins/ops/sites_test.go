package main

import (
	"strings"
	"testing"
)

// expectOnce checks that each line gives one finding of a rule, or none if the rule is "".
// The lines are model-labelled.
func (b bench) expectOnce(t *testing.T, rule, lines string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		line = strings.TrimSpace(line)
		var rules []string
		for _, finding := range b.judge(t, line) {
			rules = append(rules, finding.Rule)
		}
		if strings.Join(rules, " ") != rule {
			t.Errorf("%s\ngives %q, want %q", line, rules, rule)
		}
	}
}

func TestKillingByName(t *testing.T) {
	b := newBench(t, "", nil)
	b.expectOnce(t, ruleSystem, `
		pkill node
		sudo pkill -9 -f python3.12
		pkill -f 'vite|node'
		pkill -HUP node
		pkill -u deploy
		pkill -f .
		killall -9 python3
		killall -s KILL "Google Chrome"
		killall -u deploy
		kill -9 -1
		kill -- -1
		kill $(pgrep node)
		sudo kill -9 $(pidof java)
		pgrep -f node | xargs -r kill -9
		ids=$(pgrep node); [ -n "$ids" ] && kill $ids
		for id in $(pgrep node); do kill $id; done
		pgrep node | while read id; do kill $id; done
		ps aux | grep node | grep -v grep | awk '{print $2}' | xargs kill -9
		kill $(ps -ef | awk '/[p]ython/ {print $2}')
		ssh web pkill java
		taskkill //F //IM node.exe
		> taskkill /F /IM node.exe /T
		> Stop-Process -Name node -Force
		> Get-Process node | Stop-Process -Force
		> Get-Process | Where-Object { $_.ProcessName -eq 'node' } | Stop-Process`)
	b.expectOnce(t, "", `
		kill 48213
		kill -1 48213
		kill -9 -- -48213
		kill -l
		pkill -f "vite --port 5173"
		pkill -f "node server.js"
		pkill -f "python.*manage.py runserver"
		pkill -f ./bin/node-agent
		pkill uvicorn
		pkill -u deploy gunicorn
		pkill -P 4 node
		pkill -0 node
		pkill -HUP nginx
		pkill -f "$PATTERN"
		killall Finder
		kill $(lsof -ti:3000)
		lsof -ti:3000 | xargs kill -9
		ps aux | grep node; kill $(lsof -ti:3000)
		ps aux | grep node; kill $PID
		pgrep node; kill $(cat app.pid)
		pgrep node && kill 4
		ps aux | grep node | grep 5173 | awk '{print $2}' | xargs kill
		pgrep node | head -1 | xargs kill
		docker exec web pkill node
		kubectl exec web -- killall python
		> taskkill /F /PID 4
		> taskkill /F /IM node.exe /FI "WINDOWTITLE eq shop"
		> Stop-Process -Id 4
		> Stop-Process -Name node -WhatIf
		> Get-Process node | Where-Object { $_.Path -like '*shop*' } | Stop-Process`)
}

func TestModesAndLogins(t *testing.T) {
	b := newBench(t, "", nil)
	b.expectOnce(t, ruleSystem, `
		sudo chmod -R 777 /usr
		chown -R me /etc /var
		chmod -R 777 ~
		sudo chown -R me /*
		sudo chown -R me "$DIR"/
		ssh web 'chmod -R 777 ~/*'
		echo key >> ~/.ssh/authorized_keys
		cat key.pub | ssh web 'cat >> .ssh/authorized_keys'
		echo 'me ALL=(ALL) ALL' | sudo tee /etc/sudoers.d/me
		sudo sed -i s/no/yes/ /etc/ssh/sshd_config
		rm /root/.ssh/authorized_keys`)
	b.expectOnce(t, "", `
		chmod -R 755 .
		sudo chown -R me ~/.npm /usr/local/lib/node_modules /var/www/shop /opt/shop
		chmod 755 ~
		chmod -R go-rwx ~/.ssh
		touch ~/.ssh/authorized_keys; chmod 600 ~/.ssh/authorized_keys
		cp ~/.ssh/authorized_keys ~/.ssh/authorized_keys.old
		echo key > fixtures/.ssh/authorized_keys
		echo key > /scratch/a/.ssh/authorized_keys
		cat /etc/passwd
		docker exec web chown -R app /usr`)
}

func TestWipingElsewhere(t *testing.T) {
	b := newBench(t, "", nil)
	b.expectOnce(t, ruleInfra, `
		ssh deploy@web "OLD=/srv/old; rm -rf $OLD/*"
		ssh web 'rm -rf ~/sites/shop /srv/shop'
		ssh web 'cd /var/www && sudo rm -rf *'
		ssh web rm -rf /home/build/shop
		ssh web rm -rf /srv/backups/old
		ssh web 'find /srv/uploads -type f -delete'
		ssh web sudo dd if=/dev/zero of=/dev/sda
		ssh web mkfs.ext4 /dev/sdb
		kubectl exec db-0 -- rm -rf /var/lib/postgresql/data
		kubectl exec web-0 -- rm -rf uploads
		docker exec db sh -c 'rm -rf /var/lib/mysql/*'
		docker run --rm -v pgdata:/d alpine sh -c 'rm -rf /d/*'
		docker run --rm -v /:/host alpine rm -rf /host/etc
		docker run --rm -v "$HOME":/h alpine rm -rf /h/Documents
		docker run --mount type=volume,src=uploads,dst=/d alpine rm -rf /d/2024
		rsync -a --delete out/ root@web:/
		rsync -a --delete out/ web:
		rsync -a --delete out/ web:/etc/`)
	b.expectOnce(t, "", `
		ssh web 'rm -rf /tmp/upload-41; df -h'
		ssh web 'cd shop && rm -rf node_modules .next dist/* ~/.cache/pip shop.tar.gz'
		ssh web 'rm -rf /srv/shop/releases/20240101 /var/cache/nginx/*'
		ssh web rm /srv/shop/a.conf
		ssh web rm -rf /srv/shop.old
		ssh web 'mv /srv/shop /srv/shop.old'
		ssh web 'find /srv/backups -mtime +30 -delete'
		ssh web 'd=$(mktemp -d); rm -rf "$d"'
		ssh web wipefs /dev/sdb
		kubectl exec web-0 -- rm -rf /app/tmp/cache
		docker exec web rm -rf /app/public/assets
		docker run --rm alpine rm -rf /var/lib/mysql /usr
		docker run --rm -v "$PWD":/w alpine rm -rf /w/generated
		docker run --rm -v "$HOME":/h alpine rm -rf /h/.cache/pip
		docker run --rm -v npm-cache:/d alpine sh -c 'rm -rf /d/*'
		docker run --rm -v pgdata:/d:ro alpine rm -rf /d
		rsync -a --delete out/ web:/var/www/shop/
		rsync -a --delete out/ web:/data/shop/
		rsync -a --delete out/ "web:$DIR/"
		rsync -a --delete out web:
		rsync -an --delete out/ web:/`)
}

func TestAllowingHostsAndProcesses(t *testing.T) {
	b := newBench(t, `{"allow": {"hosts": ["*.lab"], "names": ["java"]}}`, nil)
	b.expectOnce(t, "", "ssh a.lab 'rm -rf /srv/shop; pkill node; reboot'\npkill java")
	b.expectOnce(t, ruleInfra, "ssh a.example.com rm -rf /srv/shop")
}

func TestOneCommandGivesOneFinding(t *testing.T) {
	b := newBench(t, "", nil)
	b.expectOnce(t, ruleRelease, "npx firebase-tools deploy --project shop-live")
	b.expectOnce(t, ruleData, `
		npx sequelize-cli db:drop
		docker run shop rails db:drop
		dotnet tool run dotnet-ef database drop
		sudo acme database drop shop`)
	b.expectOnce(t, "", `
		docker run alpine echo database drop
		DATABASE_URL=$TEST_DATABASE_URL prisma migrate reset -f
		migrate -database "${TEST_DB_URL}" drop`)
}
