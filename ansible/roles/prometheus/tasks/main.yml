---
# The package would start it on every interface.
- name: Install Prometheus without starting it
  ansible.builtin.apt:
    name: prometheus
    install_recommends: false
    policy_rc_d: 101
    cache_valid_time: 86400
  when: geosieve_manage_system | bool

- name: Make the folders for its settings
  ansible.builtin.file:
    path: "{{ item }}"
    state: directory
    mode: "0755"
  loop: ["{{ prometheus_etc }}", "{{ geosieve_root }}/etc/default"]

- name: Write the token and the authority
  ansible.builtin.copy:
    content: "{{ item.content }}\n"
    dest: "{{ prometheus_etc }}/{{ item.file }}"
    group: "{{ 'prometheus' if geosieve_manage_system | bool else omit }}"
    mode: "{{ geosieve_secret_mode }}"
  loop: "{{ prometheus_secrets | selectattr('content') }}"
  no_log: true
  notify: Restart Prometheus

- name: Write the alert rules
  ansible.builtin.copy:
    src: geosieve-alerts.yml
    dest: "{{ prometheus_etc }}/geosieve-alerts.yml"
    mode: "0644"
  notify: Restart Prometheus

- name: Write the configuration
  ansible.builtin.template:
    src: prometheus.yml.j2
    dest: "{{ prometheus_etc }}/prometheus.yml"
    mode: "0644"
    backup: true
    validate: "{{ 'promtool check config %s' if geosieve_manage_system | bool else omit }}"
  notify: Restart Prometheus

- name: Write its flags
  ansible.builtin.lineinfile:
    path: "{{ geosieve_root }}/etc/default/prometheus"
    regexp: ^ARGS=
    line: ARGS="--web.listen-address={{ prometheus_listen }} --storage.tsdb.retention.time={{ prometheus_retention }}"
    create: true
    mode: "0644"
  notify: Restart Prometheus

- name: Start Prometheus
  ansible.builtin.service:
    name: prometheus
    state: started
    enabled: true
  when: geosieve_manage_system | bool
