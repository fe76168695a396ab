---
# Four members on this machine, for a trial. It needs Java and Linux but no root, and writes only under trial_dir.
all:
  vars:
    trial_dir: "{{ playbook_dir }}/target"
    ansible_connection: local
    ansible_python_interpreter: "{{ ansible_playbook_python }}"
    geosieve_archive: "{{ lookup('fileglob', playbook_dir + '/../release/target/geosieve-*.tar.gz') }}"
    geosieve_manage_system: false
    geosieve_root: "{{ trial_dir }}/{{ inventory_hostname }}"
    geosieve_shared_dir: "{{ trial_dir }}/shared"
    # The first run makes this file.
    geosieve_token: "{{ lookup('password', trial_dir ~ '/token', length=40, chars=['ascii_letters', 'digits']) }}"
    geosieve_heap: 400m
    geosieve_java_options: -XX:+UseSerialGC -XX:TieredStopAtLevel=1
  children:
    members:
      hosts:
        geo1: {geosieve_address: 127.0.0.11}
        geo2: {geosieve_address: 127.0.0.12}
        geo3: {geosieve_address: 127.0.0.13}
        geo4: {geosieve_address: 127.0.0.14}
