---
# Five members, and one host for the shared folder and the monitoring. Copy this file and put your own hosts in.
# roles/settings/defaults/main.yml explains every variable.
all:
  vars:
    geosieve_archive: "{{ lookup('fileglob', playbook_dir + '/../release/target/geosieve-*.tar.gz') }}"
    geosieve_heap: 4g
    geosieve_token: "{{ lookup('file', '~/geosieve.token') }}"
    # These reach the member port, which is not encrypted. Name only networks that you trust.
    geosieve_client_networks: [10.0.1.0/24]
    # These reach the console, the HTTP API and the metrics, with the token.
    geosieve_http_networks: [10.0.2.0/24]
  children:
    members:
      hosts:
        geo1: {geosieve_address: 10.0.0.1}
        geo2: {geosieve_address: 10.0.0.2}
        geo3: {geosieve_address: 10.0.0.3}
        geo4: {geosieve_address: 10.0.0.4}
        geo5: {geosieve_address: 10.0.0.5}
    # Leave this group out if every member has a shared mount at geosieve_shared_dir already.
    nfs_server:
      hosts:
        keeper: {geosieve_address: 10.0.0.10}
    # These three are optional, and for monitoring.yml.
    prometheus:
      hosts:
        keeper:
    grafana:
      hosts:
        keeper:
    management_center:
      hosts: {}
