---
- name: Write the token and the certificate
  ansible.builtin.copy:
    content: "{{ item.content }}\n"
    dest: "{{ geosieve_etc }}/{{ item.file }}"
    group: "{{ geosieve_owner }}"
    mode: "{{ geosieve_secret_mode }}"
  loop: "{{ member_secrets | selectattr('content') }}"
  no_log: true
  notify: Say that a restart is due

- name: Write the configuration
  ansible.builtin.template:
    src: geosieve.yml.j2
    dest: "{{ geosieve_etc }}/geosieve.yml"
    group: "{{ geosieve_owner }}"
    mode: "{{ geosieve_secret_mode }}"
  diff: false # It may hold Kafka's passwords.
  notify: Say that a restart is due

- name: Write the unit
  ansible.builtin.template:
    src: geosieve.service.j2
    dest: "{{ geosieve_units }}/geosieve.service"
    mode: "0644"
  notify: Say that a restart is due

- name: Write the script that stands in for systemd
  ansible.builtin.template:
    src: member.sh.j2
    dest: "{{ geosieve_home }}/member"
    mode: "0755"
  when: not geosieve_systemd | bool
  notify: Say that a restart is due
