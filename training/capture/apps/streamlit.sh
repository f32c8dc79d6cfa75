#!/usr/bin/env bash
# Serves Streamlit on port 4240. Its menus, dialogs and widgets are real; the dashboard that holds them is seed data.
set -euo pipefail

home=${XDG_CACHE_HOME:-$HOME/.cache}/usher-apps/streamlit
if [ ! -x "$home/venv/bin/streamlit" ]; then
  python3 -m venv "$home/venv"
  "$home/venv/bin/pip" install --only-binary :all: streamlit==1.69.0
fi
cd "$home"

cat >app.py <<'PY'
import pandas as pd
import streamlit as st


def rides():
    st.title('Rides')
    st.sidebar.selectbox('City', ['Oslo', 'Bergen', 'Trondheim', 'Stavanger'])
    st.sidebar.multiselect('Bike types', ['Classic', 'Electric', 'Cargo'], ['Classic', 'Electric'])
    st.sidebar.radio('Group by', ['Hour', 'Day', 'Month'], 1)
    st.sidebar.checkbox('Exclude weekends', True)
    st.sidebar.checkbox('Members only')
    st.sidebar.toggle('Live updates', True)
    data = pd.DataFrame({'rides': [120, 180, 150, 210], 'minutes': [14, 12, 17, 11]})
    chart, table, _ = st.tabs(['Trend', 'Raw data', 'Forecast'])
    chart.toggle('Log scale')
    chart.toggle('Hide outliers', True)
    chart.line_chart(data, height=200)
    table.dataframe(data)
    st.download_button('Download report', data.to_csv())
    with st.popover('Share'):
        st.text_input('Recipient email')
        st.checkbox('Include raw data')
        st.checkbox('Link expires after 7 days', True)
        st.button('Send link')


@st.dialog('Retire bike 207?')
def retire():
    st.radio('Reason', ['Stolen', 'Beyond repair', 'Sold'], 1)
    st.checkbox('Keep ride history', True)
    st.checkbox('Notify the depot')
    st.text_area('Notes')
    st.button('Retire permanently')
    st.button('Keep in service')


def repairs():
    st.title('Repairs')
    st.text_input('Search tickets')
    st.segmented_control('Status', ['Open', 'Waiting for parts', 'Closed'], default='Open')
    for index, ticket in enumerate(['Bike 114: flat tyre', 'Bike 207: bent frame', 'Bike 332: brakes squeal', 'Bike 415: flat battery']):
        with st.container(border=True):
            st.subheader(ticket, anchor=False)
            row = st.container(horizontal=True)
            row.toggle('Urgent', index == 2, key=f'urgent{index}')
            row.button('Assign to me', key=f'assign{index}')
            row.button('Mark fixed', key=f'fixed{index}')
            if row.button('Retire', key=f'retire{index}'):
                retire()


def station():
    st.title('New station')
    with st.form('station'):
        st.text_input('Station name')
        st.text_input('Street address')
        st.number_input('Number of docks', 1, 80, 12)
        st.radio('Power source', ['Mains', 'Solar', 'None'])
        st.checkbox('Covered shelter')
        st.checkbox('Accepts card payments', True)
        st.checkbox('Hide from public map', True)
        st.file_uploader('Site photo')
        st.text_area('Access instructions')
        st.form_submit_button('Create station')
        st.form_submit_button('Save draft')


def alerts():
    st.title('Alerts')
    st.toggle('Empty station warnings', True)
    st.toggle('Low battery warnings')
    st.toggle('Theft alarms', True)
    st.toggle('Mute at night')
    st.radio('Deliver by', ['Email', 'SMS', 'Webhook'])
    st.text_input('On-call phone number')
    with st.expander('Advanced'):
        st.text_input('Signing secret', type='password')
    st.button('Send test alert')
    st.button('Restore defaults')


def assistant():
    st.title('Assistant')
    st.sidebar.radio('Answer length', ['Brief', 'Detailed'])
    st.sidebar.toggle('Cite sources', True)
    st.sidebar.toggle('Do not save chats')
    st.sidebar.text_input('API key', type='password')
    st.sidebar.button('Clear conversation')
    st.chat_message('user').write('Which station is busiest?')
    with st.chat_message('assistant'):
        st.write('Central Square, with 210 rides a day.')
        st.feedback('thumbs')
        st.button('Regenerate')
    st.chat_input('Ask about the fleet')


st.set_page_config(page_title='Bike share')
pages = {'Rides': rides, 'Repairs': repairs, 'New station': station, 'Alerts': alerts, 'Assistant': assistant}
st.navigation([st.Page(page, title=title) for title, page in pages.items()]).run()
PY

# Naming the addresses stops Streamlit from looking up the machine's public one.
exec venv/bin/streamlit run app.py --server.address 127.0.0.1 --browser.serverAddress 127.0.0.1 --server.port 4240 \
  --server.headless true --browser.gatherUsageStats false --client.toolbarMode developer
