---
- name: Check the certificate
  ansible.builtin.assert:
    that: (geosieve_tls_cert | length > 0) == (geosieve_tls_key | length > 0)
    fail_msg: Set both or none of geosieve_tls_cert and geosieve_tls_key.
    quiet: true

- name: Read the archive
  ansible.builtin.stat:
    path: "{{ geosieve_archive }}"
    checksum_algorithm: sha256
    get_mime: false
    get_attributes: false
  delegate_to: localhost
  become: false
  run_once: true # noqa: run-once[task]
  register: member_archive

- name: Check that there is an archive
  ansible.builtin.assert:
    that: member_archive.stat.checksum is defined
    fail_msg: geosieve_archive is "{{ geosieve_archive }}", which is no file. Build one with mvn package, and give its full path.
    quiet: true

# Two builds of one version are two releases, and a copy under another name is the same one.
- name: Name the release by its checksum
  ansible.builtin.set_fact:
    member_release: releases/{{ member_archive.stat.checksum[:12] }}

- name: Find the current release
  ansible.builtin.stat:
    path: "{{ geosieve_home }}/current"
  register: member_current

- name: Read the settings that are installed
  ansible.builtin.slurp:
    src: "{{ geosieve_etc }}/geosieve.yml"
  register: member_old_file
  no_log: true
  when: member_current.stat.exists

- name: Read the token that is installed
  ansible.builtin.slurp:
    src: "{{ geosieve_etc }}/token"
  register: member_old_token
  failed_when: false
  no_log: true

# The firewall would leave the ports in use unguarded, and a member of another release, name or token could not join.
- name: Refuse what needs all members to stop
  ansible.builtin.assert:
    that:
      - installed | difference([member_release]) | length == 0
      - not member_current.stat.exists or not member_identity_changes | bool
      - not member_current.stat.exists or not member_token_changes | bool
    fail_msg: The cluster has another release, name, token or port. Run upgrade.yml to change that.
    quiet: true
  vars:
    installed: >-
      {{ groups.members | map('extract', hostvars) | selectattr('member_current.stat.lnk_target', 'defined')
         | map(attribute='member_current.stat.lnk_target') | list }}
  when: not member_upgrading | default(false)
