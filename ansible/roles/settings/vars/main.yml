---
# What follows from the settings.
geosieve_home: "{{ geosieve_root }}/opt/geosieve"
geosieve_etc: "{{ geosieve_root }}/etc/geosieve"
geosieve_units: "{{ geosieve_root }}/etc/systemd/system"
# A trial does without a class archive.
geosieve_cache: "{{ '/var/cache' if geosieve_manage_system | bool else '/dev/null' }}"
geosieve_data_dir: "{{ geosieve_shared_dir }}/data"
geosieve_command: "{{ geosieve_home }}/current/bin/geosieve"
geosieve_owner: "{{ geosieve_user if geosieve_manage_system | bool else omit }}"
# The group is the service's own only where the playbooks manage the system.
geosieve_secret_mode: "{{ '0640' if geosieve_manage_system | bool else '0600' }}"
geosieve_systemd: "{{ geosieve_manage_system | bool and ansible_facts.service_mgr == 'systemd' }}"
geosieve_scheme: "{{ 'https' if geosieve_tls_cert else 'http' }}"

geosieve_addresses: "{{ groups.members | map('extract', hostvars, 'geosieve_address') | list }}"
geosieve_members: "{{ geosieve_addresses | product([geosieve_port]) | map('join', ':') | list }}"
geosieve_cluster_flags: [--cluster, "{{ geosieve_members | join(',') }}", --cluster-name, "{{ geosieve_cluster_name }}"]
geosieve_command_environment:
  JAVA_OPTS: -Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1
  # A few short commands would not repay the making of a class archive.
  XDG_CACHE_HOME: /dev/null
  GEOSIEVE_TOKEN_FILE: "{{ geosieve_etc }}/token"
