---
# Each host also needs geosieve_address: the IPv4 address at which the others reach it.

# The release archive, on the machine that runs Ansible.
geosieve_archive: ""

geosieve_cluster_name: geosieve
geosieve_port: 5701
geosieve_http_port: 8470
geosieve_heap: 4g
geosieve_java_options: ""
geosieve_java_package: default-jre-headless
# More keys for the members' configuration file, such as the named Kafka connections.
geosieve_config: {}

# The secret that guards every port: 16 characters or more, as from openssl rand -hex 32. Keep it in a vault.
geosieve_token: "{{ geosieve_http_token | default('') }}"
# PEM files on the machine that runs Ansible. With them, the HTTP port serves TLS.
geosieve_tls_cert: ""
geosieve_tls_key: ""

# Addresses or networks that may reach the member port, beside the members and Management Center.
geosieve_client_networks: []
# Those that may reach the HTTP port, beside the members and Prometheus.
geosieve_http_networks: []
# Set it to false only if another firewall guards the member port.
geosieve_firewall: true

geosieve_user: geosieve
# The same on every host, since they share files.
geosieve_uid: 8470

# One folder that all members reach. It holds data/, which is the data-dir, and backups/.
geosieve_shared_dir: /srv/geosieve
# Whether upgrade.yml keeps the data-dir as it was, in backups/. The file system must have hard links.
geosieve_backup: true
# What the host in the group nfs_server exports, and how members mount it. They must see each other's files at once.
geosieve_export_dir: "{{ geosieve_root }}/srv/geosieve-export"
geosieve_nfs_options: nfsvers=4.2,hard,noac,lookupcache=none,nosuid,nodev,noexec,_netdev

# How long a member may take to be ready, and the cluster to be healthy.
geosieve_patience_seconds: 180
# Lets restart.yml go on with a degraded cluster, and upgrade.yml with one that cannot save. Records may be lost.
geosieve_force: false

# With false, files are only written, under geosieve_root: no package, user, mount, export, rule or unit takes effect.
geosieve_manage_system: true
geosieve_root: ""
