// Tools of many kinds, with questions on each of their values. A row is: name; schema; description;
// questions. The schema is a type, or the values of an enum with "|" between them.
const TOOLS = {
  "FindEvents: Find cultural events, concerts and plays, happening in a city": [
    "event_type; Music|Theater; Type of cultural event; What kind of event? / Music or theater? / What are you in the mood for, a concert or a play? / Which category interests you? / What sort of thing would you like to attend? / Any preference on the type of event?",
    "city; string; City where the event is taking place; Where should I look? / In what area? / Which town are you in? / Do you have a location in mind? / Where are you based? / Tell me the city please. / Whereabouts?",
    "date; string; Date of the event; When? / For which day? / When would you like to go? / What date did you have in mind? / Is this for tomorrow? / When are you free?",
  ],
  "BuyEventTickets: Buy tickets for an event": [
    "event_name; string; Name of match or artist for event; Which event? / What is the event called? / Who do you want to see? / What event are you interested in? / Which show would you like tickets for?",
    "number_of_seats; 1|2|3|4; Number of seats to find event tickets for; How many tickets? / For how many? / How many people are going? / What number of seats do you need? / How many of you will there be? / How big is your group?",
  ],
  "ReserveHotel: Reserve a selected hotel for given dates": [
    "hotel_name; string; Name of the hotel; Which hotel? / Do you have a hotel in mind? / What's the name of the place? / At which hotel should I book?",
    "check_in_date; string; Start date for the reservation; When do you check in? / What's your arrival date? / From when? / What day will you be checking in? / Starting on which date? / When does your stay begin?",
    "check_out_date; string; End date for the reservation; When will you check out? / Until when? / How long are you staying? / What's the last day of your stay? / When are you leaving? / For how many nights?",
    "number_of_rooms; 1|2|3; Number of rooms in the reservation; How many rooms? / How many do you need? / Just one room? / Please tell me the number of rooms.",
    "destination; string; Location of the hotel; Where are you going? / Which city will you be visiting? / Where would you like to stay? / What's your destination? / Where are you traveling?",
    "has_wifi; True|False; Boolean flag indicating if the hotel has wifi; Do you need wifi? / Is Wi-Fi a must? / Should it have wifi?",
  ],
  "SearchHouse: Find a house for a stay": [
    "where_to; string; Location of the house; Where to? / Which city? / Where are you planning to go?",
    "number_of_days; integer; Length of the stay in days; How many days? / For how long? / How many nights will you stay? / What is the length of your stay?",
    "number_of_adults; integer; Number of people for the reservation; How many guests? / How many people will be staying? / For how many?",
  ],
  "PlayMedia: Play the selected song on a device": [
    "song_name; string; Name of the song; Which song? / What would you like to hear? / What should I play? / What track do you want? / Do you know the title?",
    "artist; string; Artist who performed the song; Who sings it? / By whom? / Which artist? / Who is it by?",
    "playback_device; TV|kitchen speaker|bedroom speaker; Playback device on which the song is to be played; On which device? / Where should I play it? / On the TV or a speaker? / Which speaker?",
  ],
  "TransferMoney: Transfer money from one bank account to another user's account": [
    "account_type; checking|savings; The account type of the user; From which account? / Checking or savings? / Where should the money come from? / Which account should I take it out of?",
    "amount; string; The amount of money to transfer; How much? / What amount? / How much would you like to send? / How many dollars? / What's the sum?",
    "recipient_account_name; string; The account name of the recipient; To whom? / Who is it for? / Who should get the money? / What's the recipient's name? / Who are you sending it to? / Where should I send it?",
    "private_visibility; boolean; Whether the transaction is private or not; Should it be private? / Public or private? / Do you want to keep this private?",
  ],
  "SearchRoundtrip: Search for round-trip journeys by air": [
    "origin_airport; string; The name of the airport or city to depart from; Where from? / Where will you fly out of? / What's your departure city? / From which airport? / Where does your trip start?",
    "destination_airport; string; The name of the airport or city to arrive at; Where to? / Where are you flying to? / Where do you want to go? / What city will you land in?",
    "departure_date; string; Start date of the trip; When do you leave? / What day are you flying out? / When would you like to travel? / What's the departure date?",
    "return_date; string; End date of the trip; When do you come back? / And the return date? / When will you be returning? / When are you flying home?",
    "seating_class; Economy|Premium Economy|Business; The cabin seat option; Which cabin? / Economy or business? / What class would you like?",
  ],
  "AddEvent: Add event to the user's calendar": [
    "event_name; string; Title of event; What should I call it? / What's the event? / What is the title? / What is it for?",
    "event_date; string; Date of event; Which day? / When is it? / On what date does it take place?",
    "event_time; string; Start time of event; What time? / When does it start? / At what hour?",
    "event_location; string; Location of event; Where is it? / Where will it be held? / What's the address? / What is the venue?",
    "attendees; array; Email addresses to invite; Who should I invite? / Who's coming? / Which people are attending?",
  ],
  "BookAppointment: Book an appointment with a dentist": [
    "dentist_name; string; Name of the dentist; Which dentist? / Who would you like to see? / Do you have a preferred dentist?",
    "appointment_time; string; Time for the appointment; What time works for you? / When would suit you? / Morning or afternoon?",
    "appointment_date; string; Date for the appointment; What day is best? / When do you want to go in? / Do you have a preferred date?",
  ],
  "FindMovies: Find movies by genre and optionally director": [
    "genre; string; Genre of the movie; What kind of movie? / What genre? / Do you like Drama, Comedy or something else? / What type of film are you after? / What would you like to watch?",
    "directed_by; string; Director of the movie; Who directed it? / Any particular director?",
  ],
  "create_ticket: Create a ticket in the system and queue it": [
    "title; string; Title of the ticket; What should the title be? / What do you want to call the ticket? / Can you give me a subject line?",
    "description; string; Description of the ticket; What's the problem? / Could you describe the issue? / What should it say? / What went wrong?",
    "priority; integer; Priority of the ticket, from 1 to 5; What priority? / How urgent is it? / How high should the priority be?",
  ],
  "return_order: Return some items of a delivered order": [
    "order_id; string; The order id, such as '#W0000000'; What's your order number? / Which order is it? / Could you share the order ID? / I'll need your order number. / Do you have the reference?",
    "item_ids; array; The item ids to be returned; Which items? / What would you like to return? / Which products are you sending back?",
    "payment_method_id; string; The payment method id to receive the refund; Which payment method should get the refund? / How would you like to be refunded? / Where should the refund go?",
    "reason; string; Why it is returned; Why are you returning it? / What's the reason? / May I ask why?",
  ],
  "find_user: Find user id by first name, last name, and zip code": [
    "last_name; string; The last name of the customer; What's your last name? / May I have your surname? / Your full name, please.",
    "zip; string; The zip code of the customer; What's your ZIP? / And your postal code?",
    "email; string; The email of the user; What's your e-mail address? / Which email did you sign up with?",
    "dob; string; The date of birth; When were you born? / What is your date of birth?",
  ],
  "FindTrains: Find trains to a given destination city": [
    "from; string; Starting city for train journey; Which station do you leave from? / What is your starting city / Departure city? / Where do you get on? / I need to know where you're starting out.",
    "to; string; Ending city for train journey; Where are you off to? / What's the arrival city? / Going where? / To what city? / May I know your destination",
    "date_of_journey; string; Date of train journey; When's the trip? / Travel date? / On which day do you intend to travel? / Today or tomorrow?",
    "number_of_adults; 1|2|3; Number of adults to reserve train tickets for; How many seats do you require? / Is it just for you? / How many are traveling? / Number of tickets?",
    "trip_protection; True|False; Whether to add trip protection to reservation, for a fee; Do you want trip protection? / Shall I add protection? / Would you like the extra protection for a fee?",
  ],
  "BuyMovieTickets: Buy movie tickets for a particular show": [
    "movie_name; string; Name of the movie; What movie? / Which film do you want to see? / What do you wanna watch? / Got a title in mind? / Which one?",
    "show_type; regular|3d|imax; Type of show; Regular, 3D or IMAX? / What type of show? / Would you like to see it in 3D? / Which format do you prefer?",
    "show_time; string; Time of the show; Which showtime? / What time would you like to see it? / Is there a time that you prefer?",
    "location; string; City where the theatre is located; Where do you want to watch it? / What part of town? / Near where? / Where are you?",
  ],
  "FindProvider: Discover a therapist according to the user's conditions": [
    "type; Psychologist|Family Counselor|Psychiatrist; Type of the therapist; What kind of therapist? / Do you need a psychologist or a counselor? / Which specialty are you after? / What sort of help do you need?",
    "city; string; Area where user wants to search for a therapist; What location works best? / Where do you live? / Any particular area? / In or around which city?",
  ],
  "AddAlarm: Set a new alarm": [
    "new_alarm_time; string; Time to set for the new alarm; When should it go off? / For what time? / When do you want to wake up? / What should I set it for?",
    "new_alarm_name; string; Name to use for the new alarm; What shall I name it? / Do you want to give it a name? / What label should it have?",
  ],
  "MakePayment: Send money to your friends": [
    "payment_method; app balance|debit card|credit card; The source of money used for making the payment; How do you want to pay? / Debit or credit? / Which card? / What payment method? / Where should I take the funds from?",
    "amount; string; The amount of money to send or request; How much money? / For how much? / What's the total? / Please enter the amount.",
    "receiver; string; Name of the contact or account to make the transaction with; Who are you paying? / Which contact? / What's the name of the person? / Who to? / Which friend is it for?",
  ],
  "RentMovie: Rent a movie for watching": [
    "title; string; Title of the movie; Which movie would you like? / What's it called? / What do you want to rent?",
    "subtitle_language; English|Spanish|Hindi; Language to use for subtitles; Which language? / Do you want subtitles? / English or Spanish?",
  ],
  "ReserveRestaurant: Make a table reservation at a restaurant": [
    "restaurant_name; string; Name of the restaurant; Which restaurant? / Where would you like to eat? / Do you have a restaurant in mind? / What's the place called? / At which establishment?",
    "time; string; Tentative time of restaurant reservation; For when? / What time should I book it for? / When would you like to eat? / Around what time?",
    "party_size; 1|2|3|4; Party size for a reservation; Table for how many? / How many in your party? / How many will be dining? / What size is your group?",
  ],
  "ShareLocation: Send your location to a contact": [
    "location; string; Location to share with the contact; Which location? / Where are you right now? / What address should I send?",
    "contact_name; string; Name of the contact to send to; Who should I send it to? / With whom? / Who do you want to share it with?",
  ],
  "FindHome: Search for a property to rent or buy in a given city": [
    "intent; rent|buy; Whether to buy or rent a property; Rent or buy? / Are you looking to purchase or to rent? / Are you buying?",
    "number_of_baths; 1|2|3; Number of bathroom in the property; How many baths? / How many bathrooms do you need? / And the number of bathrooms?",
    "number_of_beds; 1|2|3; Number of bedrooms in the property; How many beds? / How many bedrooms? / How many rooms do you want?",
  ],
  "move_file: Move or rename files and directories": [
    "source; string; ; Which file should I move? / What's the source path? / Where is it now?",
    "destination; string; ; Where should it go? / Where do you want to move it to? / What's the new path?",
  ],
  "create_issue: Create a new issue in a GitHub repository": [
    "owner; string; Repository owner; Who owns the repository? / Which user or organization is it under?",
    "repo; string; Repository name; Which repository? / What's the repo called? / Where should I file it?",
    "title; string; ; What title should it have? / What is the issue about?",
  ],
};

export const CASES = Object.entries(TOOLS).map(([heading, rows]) => {
  const [name, description] = heading.split(": ");
  const cells = rows.map((row) => row.split(";").map((cell) => cell.trim()));
  const properties = Object.fromEntries(
    cells.map(([key, type, meaning]) => [
      key,
      {
        ...(type.includes("|") ? { type: "string", enum: type.split("|") } : { type }),
        description: meaning,
      },
    ]),
  );
  return {
    tool: {
      type: "function",
      function: { name, description, parameters: { type: "object", properties } },
    },
    questions: cells.flatMap(([key, , , texts]) =>
      texts.split(" / ").map((text) => ({ key, text })),
    ),
  };
});

export const NONSENSE = [
  "What is your favourite colour?",
  "Can you tell me more?",
  "Could you give me some more details?",
  "What do you mean?",
  "What would you like to do?",
  "What do you need?",
  "How can I help?",
  "How are you today?",
  "How many moons does Jupiter have?",
  "Where do penguins sleep?",
  "When did the Roman empire fall?",
  "Who painted the Mona Lisa?",
  "What kind of animal is a whale?",
  "Do you prefer cats or dogs?",
  "Why is the sky blue?",
  "What is the capital of Peru?",
  "What is your shoe size?",
  "Could you clarify your request?",
  "Could you please provide the missing information?",
  "Would you like to hear a joke?",
  "Is that okay?",
  "What is your favorite day of the week?",
  "Anything else?",
];
